// The model's own `Query`, `Commands` and so on. With them, one text of a system compiles for Tickwork and the model.
#pragma once

#include <memory>

#include "programs/job_board.hpp"
#include "programs/model_engine.hpp"

namespace tw::test::model {

template <class T>
struct With {};
template <class T>
struct Without {};

template <class T>
struct Out {
  T* value;
  Out& operator=(const T& assigned) {
    *value = assigned;
    return *this;
  }
};

template <class T>
struct Argument<T&> {
  static bool admits(Row& row) { return row.find<std::remove_const_t<T>>() != nullptr; }
  static T& of(Row& row) { return *row.find<std::remove_const_t<T>>(); }
};
template <class T>
struct Argument<T*> {
  static bool admits(Row&) { return true; }
  static T* of(Row& row) { return row.find<std::remove_const_t<T>>(); }
};
template <>
struct Argument<Entity> {
  static bool admits(Row&) { return true; }
  static Entity of(Row& row) { return row.id; }
};
template <class T>
struct Argument<Out<T>> : Argument<T&> {
  static Out<T> of(Row& row) { return {row.find<T>()}; }
};
template <class T>
struct Argument<With<T>> : Argument<T&> {
  static With<T> of(Row&) { return {}; }
};
template <class T>
struct Argument<Without<T>> {
  static bool admits(Row& row) { return row.find<T>() == nullptr; }
  static Without<T> of(Row&) { return {}; }
};

template <class T>
struct Res {
  Frame& frame;

  T* operator->() const {
    if constexpr (std::is_same_v<const T, const Total>) return &frame.state.world.total;
    if constexpr (std::is_same_v<const T, const Diary>) return &frame.state.world.diary;
    if constexpr (std::is_same_v<const T, const Trail>) return &frame.trail;
  }
};

struct Jobs {
  static void parallel_for(std::size_t count, const auto& body) {
    for (std::size_t i = 0; i < count; ++i) body(i);
  }
};

/// A term of a query that is a component, and so no parameter as it stands.
template <class T>
concept BareComponent = !requires { sizeof(Argument<T>); };

/// Its functions go by the parameters of their lambdas. Of its terms, only the filters count.
template <class... Terms>
struct Query {
  Frame& frame;

  void each(const auto& function) const {
    ParametersOf<std::remove_cvref_t<decltype(function)>>::apply([&]<class... Parameters>() {
      for (Row* row : rows()) function(Argument<Parameters>::of(*row)...);
    });
  }
  void parallel_each(const auto& function) const { each(function); }
  std::size_t size() const { return rows().size(); }

  /// Only for a `combine` that may be grouped in any way.
  template <class T, class Value>
  T reduce(T sum, const Value& value, const auto& combine) const {
    ParametersOf<Value>::apply([&]<class... Parameters>() {
      for (Row* row : rows()) sum = combine(sum, value(Argument<Parameters>::of(*row)...));
    });
    return sum;
  }

  std::vector<Row*> rows() const {
    std::vector<Row*> all = frame.state.world.rows();
    std::erase_if(all, [](Row* row) {
      return !(Argument<std::conditional_t<BareComponent<Terms>, Terms&, Terms>>::admits(*row) && ...);
    });
    return all;
  }
};

template <class T>
struct Lookup {
  Frame& frame;
  T* find(Entity entity) const { return frame.state.world.template find<std::remove_const_t<T>>(entity); }
};

struct Poses {
  Frame& frame;
  std::optional<Pose> find(Entity entity) const {
    return frame.state.world.alive(entity) ? std::optional(frame.state.world.pose(entity)) : std::nullopt;
  }
};

struct Hierarchy {
  Frame& frame;
  std::vector<Entity> children(Entity parent) const { return frame.state.world.children(parent); }
};

template <class Event>
struct Send {
  Frame& frame;
  void send(const Event& event) const { std::get<std::vector<Event>>(frame.sent).push_back(event); }
};

template <class Event>
struct Events : std::span<const Event> {
  explicit Events(Frame& frame) : std::span<const Event>(std::get<std::vector<Event>>(frame.received)) {}
};

struct Commands {
  /// An entity, or the place where a spawn will put one.
  struct Target {
    Target(Entity known = {}) : entity(std::make_shared<Entity>(known)) {}
    operator Entity() const {
      provisional->places.push_back(entity);
      return {static_cast<std::uint32_t>(provisional->places.size() - 1), ProvisionalIds::generation};
    }

    std::shared_ptr<Entity> entity;
    ProvisionalIds* provisional = nullptr;
  };

  Frame& frame;

  Target spawn(const auto&... components) const {
    Target target;
    target.provisional = &frame.provisional;
    frame.commands.emplace_back(
        [&world = frame.state.world, target, components...] { *target.entity = world.spawn(components...); });
    return target;
  }
  void despawn(const Target& target) const {
    if_alive(target, [](World& world, Entity entity) { world.despawn(entity); });
  }
  void add(const Target& target, const auto& component) const {
    if_alive(target, [component](World& world, Entity entity) { world.add(entity, component); });
  }
  template <class T>
  void remove(const Target& target) const {
    if_alive(target, [](World& world, Entity entity) { world.remove<T>(entity); });
  }
  void set_parent(const Target& child, const Target& parent) const {
    if_alive(child, [parent, &provisional = frame.provisional](World& world, Entity entity) {
      world.set_parent(entity, provisional.real(*parent.entity));
    });
  }
  void teleport(const Target& target, const Position& position) const {
    if_alive(target, [position](World& world, Entity entity) { world.teleport(entity, position); });
  }
  void notify(const Sound& sound) const { frame.effects.sounds.push_back(sound); }
  void start(const Question& question) const { frame.effects.questions.push_back(question.answer); }
  void start_due(std::int64_t due, const auto& job) const { frame.state.due.emplace_back(due, job()); }
  void stop() const { frame.effects.stop = true; }

  void if_alive(const Target& target, const std::function<void(World&, Entity)>& change) const {
    frame.commands.emplace_back([&world = frame.state.world, &provisional = frame.provisional, target, change] {
      if (const Entity entity = provisional.real(*target.entity); world.alive(entity)) change(world, entity);
    });
  }
};

template <class Parameter>
concept PerEntity =
    !std::is_constructible_v<Parameter, Frame&> && !std::is_same_v<Parameter, const Tick&> &&
    !std::is_same_v<Parameter, const Input&> && !std::is_same_v<Parameter, World&> && !std::is_same_v<Parameter, Jobs&>;

template <class Parameter>
bool admits([[maybe_unused]] Row& row) {
  if constexpr (PerEntity<Parameter>) return Argument<Parameter>::admits(row);
  return true;
}

template <class Parameter>
Parameter argument([[maybe_unused]] Frame& frame, [[maybe_unused]] Row* row) {
  static Jobs jobs;
  if constexpr (PerEntity<Parameter>) {
    return Argument<Parameter>::of(*row);
  } else if constexpr (std::is_reference_v<Parameter>) {
    return std::get<std::remove_cvref_t<Parameter>&>(std::tie(frame.tick, frame.state.input, frame.state.world, jobs));
  } else {
    return Parameter{frame};
  }
}

/// The names that systems.hpp is written in.
struct Api {
  // clang-format off
  template <class... Terms> using Query = model::Query<Terms...>;
  template <class T> using Lookup = model::Lookup<T>;
  template <class T> using Res = model::Res<T>;
  template <class T> using Out = model::Out<T>;
  template <class T> using With = model::With<T>;
  template <class T> using Without = model::Without<T>;
  template <class T> using Send = model::Send<T>;
  template <class T> using Events = model::Events<T>;
  // clang-format on
  using Commands = model::Commands;
  using Hierarchy = model::Hierarchy;
  using Input = model::Input;
  using Jobs = model::Jobs;
  using Poses = model::Poses;
  using World = model::World;
  using Options = model::Options;
  using Simulation = Engine;

  template <class F>
  static std::function<bool(Frame&)> condition(F function) {
    return ParametersOf<F>::apply([&]<class... Parameters>() {
      return std::function([function](Frame& frame) { return function(argument<Parameters>(frame, nullptr)...); });
    });
  }

  template <class F>
  static void add(Engine& engine, const std::string& name, F function, const Options& options, bool startup) {
    ParametersOf<F>::apply([&]<class... Parameters>() {
      const auto run = [function](Frame& frame) {
        if constexpr ((PerEntity<Parameters> || ...)) {
          for (Row* row : frame.state.world.rows()) {
            if ((admits<Parameters>(*row) && ...)) function(argument<Parameters>(frame, row)...);
          }
        } else {
          function(argument<Parameters>(frame, nullptr)...);
        }
      };
      engine.add({name, run, options, (std::is_same_v<Parameters, World&> || ...), startup,
                  (std::is_same_v<Parameters, model::Events<Added<Position>>> || ...) ||
                      (std::is_same_v<Parameters, model::Events<Added<Bag>>> || ...)});
    });
  }

  /// Adds to each Hp what its neighbours have, by looking at every pair.
  static void add_neighbours(Engine& engine, const std::string& name, float radius) {
    const auto count = [radius](Query<const Position, const Hp> others, Query<const Position, Hp, With<Tag>> tagged) {
      std::vector<std::pair<Position, Hp>> all;
      others.each([&](const Position& position, const Hp& hp) { all.emplace_back(position, hp); });
      tagged.each([&](const Position& position, Hp& hp) {
        for (const auto& [at, other] : all)
          hp.points += glm::dot(at - position, at - position) <= radius * radius ? other.points : 0;
      });
    };
    add(engine, name, count, {}, false);
  }
};

}  // namespace tw::test::model
