#include "chaos/game.hpp"

#include <thread>

#include "chaos/choices.hpp"
#include "chaos/require.hpp"

namespace tw::chaos {

using namespace std::chrono_literals;

namespace {

struct Stunned {};

/// The result of a job with a due tick.
struct Route {
  std::int64_t due = 0;
  Entity pet;
  List<glm::vec2> path;
};

/// The result of a job with none.
struct Answer {
  std::int64_t asked_in = 0;
  std::uint64_t value = 0;
};

void fold(Totals& totals, std::uint64_t value) { totals.digest = Random(totals.digest ^ value).bits(); }

List<glm::vec2> random_path(Random& random) {
  List<glm::vec2> path;
  for (std::uint32_t left = random.below(12); left > 0; --left)
    path.push_back(random_point(random, {-40, -40}, {40, 40}));
  return path;
}

Key random_key(Random& random) { return one_of(random, {Key::w, Key::a, Key::d, Key::space}); }

void count(Events<Added<Unit>> added, Events<Removed<Unit>> removed, Events<Changed<Health>> changed,
           Query<const Unit> units, Res<Totals> totals) {
  totals->living += added.size() - removed.size();
  require(totals->living == units.size(), "reactions count {} units of {}", totals->living, units.size());
  for (const Removed<Unit>& unit : removed) fold(*totals, unit.value.name.size() + unit.value.wounds.size());
  for (const Changed<Health>& health : changed) {
    require(health.before.points != health.value.points, "a value that stayed the same is said to have changed");
    fold(*totals, health.entity.index);
  }
}

void obey(Events<Order> orders, Res<Totals> totals) {
  for (const Order& order : orders) {
    totals->population = order.population;
    totals->word = order.word;
    fold(*totals, order.path.size());
  }
}

void add_random_shape(const Tick& tick, Random& random, Commands commands, Commands::Target object) {
  switch (random.below(6)) {
    case 0:
      commands.add(object, Sphere{random.between(0.2F, 6)});
      break;
    case 1:
      commands.add(object, Box{{3, 5, 3}});
      commands.add(object, Material{static_cast<Blending>(random.below(3)), random.chance(0.3F)});
      break;
    case 2:
      commands.add(object, Sprite{Atlas{1 + random.below(atlas_count)}, random.below(5)});
      break;
    case 3:
      commands.add(object, Text(std::to_string(tick.number)));
      break;
    default:
      commands.add(object, Mesh::model(random.below(model_count)));
      commands.add(object, Animation{{.clip = "walk", .start = tick.time}});
      if (random.chance(0.3F)) commands.add(object, HiddenParts{"hat"});
  }
}

void populate(const Tick& tick, Res<const Totals> totals, Commands commands) {
  Random random = tick.random();
  const std::uint64_t target = std::min<std::uint64_t>(totals->population, totals->living + 300);
  for (std::uint64_t living = totals->living; living < target; ++living) {
    const Position position(random_point(random, {-40, -40}, {40, 40}));
    const Color color = random.color().with_alpha(200);
    const Layer layer{static_cast<std::int32_t>(random.below(layer_count))};
    const auto unit = commands.spawn(Unit{"unit " + totals->word.str()}, Health{100}, position, color, layer);
    add_random_shape(tick, random, commands, unit);
    if (random.chance(0.2F)) commands.add(unit, Lifetime::after(tick, random_ms(random, 0, 900)));
  }
}

void walk(const Tick& tick, Res<const Totals> totals, Unit& unit, Position& position, Without<Stunned>) {
  position.z += (static_cast<float>(totals->digest % 9) - 4 - position.z) * tick.dt;
  if (unit.path.empty()) return;
  position += glm::vec3(unit.path.front() - glm::vec2(position), 0) * 0.1F;
  if (tick.number % 4 == 0) unit.path.pop_front();
}

void fight(const Tick& tick, Entity self, Res<const Totals> totals, Unit& unit, Health& health, Animation* animation,
           Commands commands) {
  Random random(tick.random(self).bits() ^ totals->digest);
  if (health.points <= 0 || (totals->living > totals->population && random.chance(0.2F))) commands.despawn(self);
  if (!random.chance(0.03F)) return;
  unit.wounds.push_back(random_int(random, 0, 30));
  health.points -= unit.wounds.back();
  unit.name += '!';
  random.chance(0.3F) ? commands.add(self, Stunned{}) : commands.remove<Stunned>(self);
  if (animation) animation->play({.clip = one_of(random, {"walk", "spin", "missing"}), .start = tick.time}, 100ms);
}

/// Puts a provisional id in a component, a notice and a job.
void adopt(const Tick& tick, Entity self, Res<const Totals> totals, Unit& unit, Lookup<const Parent> parents,
           Commands commands) {
  require(!unit.pet || parents[unit.pet].entity == self, "a provisional id became that of another entity");
  Random random(tick.random(self).bits() ^ totals->digest);
  if (random.below(std::max<std::uint32_t>(totals->population, 20) * 2) != 0) return;
  if (unit.pet) commands.despawn(unit.pet);
  unit.pet = commands.spawn(Position{0, 4, 0}, Circle{2}, Sphere{1}, Parent{self});
  commands.notify(Shout{unit.pet, unit.name});
  const std::int64_t due = tick.number + random_int(random, 1, 12);
  commands.start_due(due, [due, pet = unit.pet, seed = random.bits()] {
    Random own(seed);
    return Route{due, pet, random_path(own)};
  });
}

void follow(const Tick& tick, Events<Route> routes, Lookup<const Parent> parents, Lookup<Unit> units) {
  for (const Route& route : routes) {
    require(route.due == tick.number, "a job that was due in tick {} has answered", route.due);
    const Parent* owner = parents.find(route.pet);
    if (Unit* unit = owner ? units.find(owner->entity) : nullptr) unit->path = route.path;
  }
}

void report(const Tick& tick, Res<const Totals> totals, Commands commands) {
  if (tick.number % 7 == 0) commands.notify(Milestone{totals->digest});
}

void start_untimed_job(const Tick& tick, const Totals& totals, Commands commands) {
  const Answer answer{tick.number, totals.digest};
  const auto job = [answer, word = totals.word] {
    std::this_thread::sleep_for(1ms * (word.size() % 4));
    return answer;
  };
  // With no key, a correction starts it afresh.
  answer.value % 2 == 0 ? commands.start(job) : commands.start(answer, job);
}

void add_untimed_jobs(Simulation& sim, UntimedJobs jobs) {
  sim.add_system("ask", [jobs](const Tick& tick, Events<Answer> answers, Res<Totals> totals, Commands commands) {
    for (const Answer& answer : answers) {
      const std::size_t before = totals->awaited.size();
      totals->awaited.erase_if([&](std::int64_t asked_in) { return asked_in == answer.asked_in; });
      require(totals->awaited.size() + 1 == before, "the job of tick {} was not expected to answer", answer.asked_in);
      fold(*totals, answer.value);
    }
    if (!Random(totals->digest + tick.number).chance(0.05F)) return;
    totals->awaited.push_back(tick.number);
    if (jobs == UntimedJobs::start) start_untimed_job(tick, *totals, commands);
  });
}

}  // namespace

void add_game(Simulation& sim, UntimedJobs jobs) {
  sim.add_resource(Totals{});
  sim.add_system<count>("count");
  sim.add_system<obey>("obey");
  sim.add_system<populate>("populate");
  sim.add_system<walk>("walk");
  sim.add_system<fight>("fight");
  sim.add_system<adopt>("adopt");
  sim.add_system<follow>("follow");
  sim.add_system<report>("report");
  if (jobs != UntimedJobs::none) add_untimed_jobs(sim, jobs);
  sim.add_to_snapshots<Unit>();
  sim.add_to_snapshots<Totals>();
}

void apply_actions(const Actions& actions, Totals& totals) {
  if (actions.pressed(jump)) fold(totals, actions.press_count(jump));
  if (actions.value(turn) != 0) fold(totals, static_cast<int>(actions.value(turn) * 100));
}

void add_solo_game(Simulation& sim, UntimedJobs jobs, const std::function<void(const Tick&)>& on_tick) {
  add_game(sim, jobs);
  sim.add_system("control", [on_tick](const Tick& tick, Res<const Actions> actions, Res<Totals> totals) {
    apply_actions(*actions, *totals);
    if (on_tick) on_tick(tick);
  });
}

Order random_order(Random& random, bool large) {
  Order order{.population = random.below(large && random.chance(0.1F) ? 4000 : 100)};
  for (std::uint32_t left = random.below(8); left > 0; --left)
    order.word += one_of(random, {"go ", "größe", "城", "\n"});
  order.path = random_path(random);
  return order;
}

void post_random_control(Random& random, InputQueue& input) {
  if (random.chance(0.3F)) {
    input.post(AxisEvent{PadAxis::left_x, 0, random.between(-1, 1)});
  } else {
    input.post(ButtonEvent{random_key(random), random.chance(0.5F)});
  }
}

void rebind_at_random(Random& random, Bindings& bindings) {
  std::vector<Binding> controls;
  if (random.chance(0.8F)) controls.emplace_back(random_key(random));
  if (random.chance(0.3F)) controls.emplace_back(random_key(random), -1);
  if (random.chance(0.5F)) controls.emplace_back(PadAxis::left_x);
  bindings.bind(one_of(random, {jump, turn}), controls);
}

}  // namespace tw::chaos
