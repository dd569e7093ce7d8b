// The systems that programs are drawn from. Each is written once, in the names of an `Api`: Tickwork's or the model's.
// A new kind of parameter, option or command gets a shape here.
#pragma once

#include <string>

#include "programs/edits.hpp"
#include "programs/job_board.hpp"

namespace tw::test {

template <class Api>
class SystemMaker {
 public:
  SystemMaker(typename Api::Simulation& sim, JobBoard& board) : sim_(sim), board_(&board) {}

  void add_all(const std::vector<SystemPlan>& plans) {
    name_ = "clear trail";
    options_.first = true;
    add([](Res<Trail> trail) { trail->last = nullptr; });
    name_ = "obey";
    options_ = {};
    add([](Events<Order> orders, Events<Answer> answers, Events<Parcel> parcels, Res<Total> total, Res<Diary> diary,
           Commands commands) {
      for (const Parcel& parcel : parcels) total->add(parcel.values.back());
      for (const Answer& answer : answers) total->add(answer.value);
      for (const Order& order : orders) {
        total->add(order.value + static_cast<std::uint32_t>(order.text.size()));
        diary->entries.push_back(static_cast<std::byte>(order.value));
        commands.notify(Sound{1, order.value % 3});
      }
    });
    for (const SystemPlan& plan : plans) {
      choose_options(plan);
      with_subjects(plan.subject, [&]<class A, class B>() {
        add_per_entity<A, B>(plan);
        add_once_a_tick<A, B>(plan);
        add_with_parallel_loops<A, B>(plan);
      });
      add_structural_or_watching(plan);
      add_for_any_subject(plan);
      if (!startup_ && plan.shape != Shape::neighbours) ordinary_.push_back(name_);
    }
  }

 private:
  // clang-format off
  template <class... Terms> using Query = typename Api::template Query<Terms...>;
  template <class T> using Lookup = typename Api::template Lookup<T>;
  template <class T> using Res = typename Api::template Res<T>;
  template <class T> using Out = typename Api::template Out<T>;
  template <class T> using With = typename Api::template With<T>;
  template <class T> using Without = typename Api::template Without<T>;
  template <class T> using Send = typename Api::template Send<T>;
  template <class T> using Events = typename Api::template Events<T>;
  // clang-format on
  using Commands = typename Api::Commands;

  void add(auto function) { Api::add(sim_, name_, function, options_, startup_); }

  void choose_options(const SystemPlan& plan) {
    name_ = std::to_string(++count_);
    startup_ = plan.place == Place::at_start_up && plan.shape != Shape::react && plan.shape != Shape::trail &&
               plan.shape != Shape::watch;
    options_ = {};
    if (startup_) return;
    options_.every = plan.every;
    options_.serial = plan.serial;
    options_.first = plan.place == Place::first;
    if (!ordinary_.empty()) {
      const std::string& other = ordinary_[plan.salt % ordinary_.size()];
      if (plan.place == Place::before_an_earlier) options_.before = {other};
      if (plan.place == Place::after_an_earlier) options_.after = {other};
    }
    const auto only_if = [&](When when, auto condition) {
      if (plan.when == when) options_.when = Api::condition(condition);
    };
    only_if(When::odd_ticks, [](const Tick& tick) { return tick.number % 2 == 1; });
    only_if(When::total_is_even, [](Res<const Total> total) { return total->value % 2 == 0; });
    only_if(When::key_is_up, [](const typename Api::Input& input) { return !input.held(Key::space); });
    only_if(When::crowded, [](Query<const Hp, Without<Tag>> all) { return all.size() % 3 != 1; });
  }

  template <class A, class B>
  void add_per_entity(const SystemPlan& plan) {
    const std::uint32_t salt = plan.salt;
    if (plan.shape == Shape::mutate) {
      add([salt](const Tick& tick, const B& b, A& a) { mutate(a, digest(b) + digest(tick.dt) + salt); });
    } else if (plan.shape == Shape::assign) {
      add([salt](const Tick& tick, Entity self, Res<const Total> total, Out<A> a, Without<Tag>) {
        if (roll_for(tick.number, salt, self) % (salt % 2 == 0 ? 2 : 2000) == 0) a = made_of<A>(total->value);
      });
    } else if (plan.shape == Shape::optional) {
      add([](A* a, const B* b, With<Tag>) {
        if (a) mutate(*a, b ? digest(*b) : 7);
      });
    } else if (plan.shape == Shape::trail) {
      add([id = count_](A& a, Res<Trail> trail) {
        if (trail->last && trail->system == id) mutate(*static_cast<A*>(trail->last), digest(a));
        trail->last = &a;
        trail->system = id;
      });
    }
  }

  template <class A, class B>
  void add_once_a_tick(const SystemPlan& plan) {
    const std::uint32_t salt = plan.salt;
    if (plan.shape == Shape::pairwise) {
      add([salt](Query<Entity, A> all) {
        all.each([&](Entity one, A& a) {
          if (one.index % 512 != salt % 2) return;
          all.each([&](Entity other, A& b) { mutate(other.index % 3 == 0 ? a : b, digest(a) + digest(b)); });
        });
      });
    } else if (plan.shape == Shape::gather) {
      add([salt](Query<A, Without<Hidden>> all) {
        std::vector<A*> kept;
        all.each([&](A& a) { kept.push_back(&a); });
        for (std::size_t i = salt % 4; i < kept.size(); i += 1500) mutate(*kept[i], digest(*kept.back()));
      });
    } else if (plan.shape == Shape::world) {
      add([salt](const Tick& tick, typename Api::World& world) {
        edit_at_random<A, B>(world, roll_for(tick.number, salt));
      });
    }
  }

  template <class A, class B>
  void add_with_parallel_loops(const SystemPlan& plan) {
    const std::uint32_t salt = plan.salt;
    if (plan.shape == Shape::scatter) {
      add([](typename Api::Jobs& jobs, Query<Entity, With<B>> all, Lookup<A> lookup) {
        std::vector<Entity> ids;
        all.each([&](Entity entity) { ids.push_back(entity); });
        // The stride is a prime, so each is visited once, and every thread is in every chunk.
        jobs.parallel_for(ids.size(), [&](std::size_t i) {
          if (A* a = lookup.find(ids[i * 100'003 % ids.size()])) mutate(*a, static_cast<std::uint32_t>(i));
        });
      });
    } else if (plan.shape == Shape::fan_out) {
      add([salt](Query<Entity, A, const B*> all) {
        all.each([&](Entity one, A& a, const B*) {
          if (one.index % 1024 != salt % 2) return;
          all.parallel_each([by = digest(a)](Entity, A& other, const B* b) { mutate(other, b ? by : 0); });
          mutate(a, all.reduce(0U, [](Entity, const A& other, const B*) { return digest(other); }, std::plus{}));
        });
      });
    }
  }

  void add_structural_or_watching(const SystemPlan& plan) {
    if (plan.subject % 3 == 0) add_structural<Position, Hp>(plan);
    if (plan.subject % 3 == 1) add_structural<Padded, Sphere>(plan);
    if (plan.subject % 3 == 2) add_structural<Hp, Bag>(plan);
    if (plan.shape == Shape::watch) plan.subject % 2 == 0 ? add_watch<Position>() : add_watch<Bag>();
    if (plan.shape == Shape::breed) add_breeding(plan.salt);
  }

  void add_for_any_subject(const SystemPlan& plan) {
    const std::uint32_t salt = plan.salt;
    if (plan.shape == Shape::poses) {
      add([](Entity self, Hp& hp, typename Api::Poses poses, typename Api::Hierarchy hierarchy) {
        for (const Entity child : self.index < 4 ? hierarchy.children(self) : std::vector<Entity>())
          mutate(hp, child.index);
        mutate(hp, digest(poses.find(self).value_or(Pose{}).position));
      });
    } else if (plan.shape == Shape::ask) {
      add_asking(salt);
    } else if (plan.shape == Shape::neighbours) {
      Api::add_neighbours(sim_, name_, static_cast<float>(salt % 3));
    } else if (plan.shape == Shape::stop) {
      add([salt](const Tick& tick, Commands commands) {
        if (roll_for(tick.number, salt) % 8 == 0) commands.stop();
      });
    }
  }

  void add_asking(std::uint32_t salt) {
    add([salt, id = count_, board = board_](const Tick& tick, Res<const Total> total, Commands commands) {
      // With an odd salt the job does not depend on the input, and so comes out the same after a correction.
      const std::uint32_t roll = roll_for(tick.number, salt % 2 == 0 ? total->value : salt);
      if (roll % 3 == 0) commands.start(Question{board, {static_cast<std::uint32_t>(tick.number), id, roll / 3}});
      if (roll % 2 == 0) commands.notify(Sound{2, roll % 8});
      if (roll % 5 < 2) commands.start_due(tick.number + 1 + roll % 7, [roll] { return Parcel{{1, roll}}; });
    });
  }

  template <class T>
  void add_watch() {
    add([](Events<Added<T>> added, Events<Removed<T>> removed, Events<Changed<T>> changed, Res<Total> total) {
      for (const Added<T>& event : added) total->add(digest(event.entity) + digest(event.value));
      for (const Removed<T>& event : removed)
        total->add(digest(event.entity) + digest(event.value) + (event.despawned ? 1 : 0));
      for (const Changed<T>& event : changed)
        total->add(digest(event.entity) + digest(event.before) * 3 + digest(event.value));
    });
  }

  /// One system keeps and sends the ids of what it spawns, and another, which is added first or last, hears of them.
  void add_breeding(std::uint32_t salt) {
    const auto add_reader = [this] {
      Api::add(
          sim_, name_ + " hear",
          [](Events<Birth> births, Commands commands) {
            for (const Birth& birth : births) commands.add(birth.child, Link{birth.child});
          },
          {}, false);
    };
    if (salt % 2 == 0) add_reader();
    add([salt](const Tick& tick, Entity self, With<Color>, Link* link, Commands commands, Send<Birth> births) {
      const std::uint32_t roll = roll_for(tick.number, salt, self);
      if (roll % 64 > (link ? 16 : 0)) return;
      const Entity first = commands.spawn(made_of<Bag>(roll), Lifetime::after(tick, roll / 64 % 4 * tick_length(60)));
      const Entity second = commands.spawn(Link{self, {first}});
      commands.set_parent(second, first);
      births.send({first});
      link ? void(*link = {second, {link->last, first}}) : commands.add(self, Link{second});
    });
    if (salt % 2 == 1) add_reader();
  }

  template <class A, class B>
  void add_structural(const SystemPlan& plan) {
    const std::uint32_t salt = plan.salt;
    if (plan.shape == Shape::peek) {
      add([salt](Entity self, B& b, Lookup<const A> lookup, Query<const A> all) {
        if (const A* a = lookup.find(lower_entity(self, salt))) mutate(b, digest(*a));
        if (self.index % 1024 == 1) mutate(b, all.reduce(0U, [](const A& a) { return digest(a); }, std::plus{}));
      });
    } else if (plan.shape == Shape::churn) {
      add([salt](const Tick& tick, Entity self, const A& a, Res<const Total> total, Commands commands) {
        churn<A, B>(tick, self, roll_for(tick.number, salt + total->value + digest(a), self), commands);
      });
    } else if (plan.shape == Shape::flood) {
      add([salt](const Tick& tick, Entity self, const A& a, Commands commands) {
        flood<A, B>(tick, self, roll_for(tick.number, salt + digest(a), self), commands);
      });
    } else if (plan.shape == Shape::send) {
      add([salt](const Tick& tick, Entity self, With<A>, Send<Hit> hits) {
        if (const std::uint32_t roll = roll_for(tick.number, salt, self); roll % 32 == 0)
          hits.send({lower_entity(self, roll)});
      });
    } else if (plan.shape == Shape::react) {
      add([](Events<Hit> hits, Lookup<A> lookup, Res<Total> total, Commands commands) {
        for (const Hit& hit : hits) {
          total->add(hit.victim.index);
          if (A* a = lookup.find(hit.victim)) mutate(*a, total->value);
          if (total->value % 16 == 0) commands.add(hit.victim, Hidden{});
        }
      });
    }
  }

  template <class A, class B>
  static void churn(const Tick& tick, Entity self, std::uint32_t roll, const Commands& commands) {
    const std::uint32_t choice = roll % 160;
    roll /= 160;
    if (choice == 0) commands.despawn(self);
    if (choice == 1)
      commands.spawn(made_of<A>(roll), made_of<Color>(roll), Lifetime::after(tick, roll % 8 * tick_length(60)));
    if (choice == 2) commands.set_parent(commands.spawn(made_of<B>(roll), made_of<Spin>(roll)), Entity{});
    if (choice == 3) commands.add(self, made_of<B>(roll));
    if (choice == 4) commands.add(lower_entity(self, roll), Tag{});
    if (choice == 5) commands.template remove<B>(self);
    if (choice == 6) commands.template remove<Parent>(self);
    if (choice == 7) commands.set_parent(self, lower_entity(self, roll));
    if (choice == 8) commands.teleport(self, made_of<Position>(roll));
    if (choice == 9) commands.add(commands.spawn(made_of<A>(roll)), made_of<Wide>(roll));
    if (choice == 10) commands.notify(Sound{3, roll % 4});
  }

  /// Long runs of commands that read no component, which Tickwork carries out in batches.
  template <class A, class B>
  static void flood(const Tick& tick, Entity self, std::uint32_t roll, const Commands& commands) {
    const std::uint32_t choice = roll % 16;
    roll /= 16;
    if (choice <= 1) commands.despawn(self);
    if (choice == 0) commands.add(commands.spawn(made_of<A>(roll)), made_of<B>(roll));
    if (choice == 1)
      commands.spawn(made_of<Big>(roll), made_of<A>(roll), Lifetime::after(tick, roll % 3 * tick_length(60)));
    if (choice == 2) commands.add(self, made_of<B>(roll));
    if (choice == 3) commands.template remove<B>(self);
    if (choice == 4) commands.add(lower_entity(self, roll), made_of<A>(roll));
    if (choice == 5) commands.add(self, Tag{});
    if (choice == 6) commands.template remove<Tag>(lower_entity(self, roll));
  }

  typename Api::Simulation& sim_;
  JobBoard* board_;
  std::uint32_t count_ = 0;
  std::vector<std::string> ordinary_;

  // These describe the system that is added next.
  std::string name_;
  typename Api::Options options_{};
  bool startup_ = false;
};

}  // namespace tw::test
