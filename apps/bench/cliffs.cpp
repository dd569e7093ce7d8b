// Performance cliffs. Each case compares a pathological world with an ordinary one that has as much work to do.
#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "common/machine.hpp"

namespace bench {
namespace {

using Sim = std::shared_ptr<tw::Simulation>;

struct Drift {
  glm::vec3 velocity{1, 1, 1};
};
struct Tally {
  float value = 0;
};
template <std::uint32_t>
struct Trait {};

Sim drifting_world(const tw::SimulationOptions& options = {.threads = 1}) {
  Sim sim = std::make_shared<tw::Simulation>(options);
  sim->add_system("drift", [](const tw::Tick& tick, const Drift& drift, tw::Position& position) {
    position += drift.velocity * tick.dt;
  });
  return sim;
}

Contender ticking(const Sim& sim) {
  return contender([sim] {
    sim->step();
    sim->publish();
  });
}

std::vector<tw::Entity> spawn_drifters(tw::World& world, std::size_t count) {
  std::vector<tw::Entity> entities(count);
  world.spawn_many(entities, [](std::size_t) { return std::tuple(tw::Position{}, Drift{}); });
  return entities;
}

/// Gives each of up to 4,096 entities an archetype of its own.
void spread_over_archetypes(tw::World& world, std::span<const tw::Entity> entities) {
  for (std::size_t i = 0; i < entities.size(); ++i) {
    [&]<std::uint32_t... Bit>(std::integer_sequence<std::uint32_t, Bit...>) {
      (((i >> Bit & 1) != 0 ? world.add(entities[i], Trait<Bit>{}) : void()), ...);
    }(std::make_integer_sequence<std::uint32_t, 12>{});
  }
}

Contender after_many_archetypes(bool hard) {
  const Sim sim = drifting_world();
  spawn_drifters(*sim, 10);
  const std::vector<tw::Entity> gone = spawn_drifters(*sim, hard ? 4096 : 0);
  spread_over_archetypes(*sim, gone);
  sim->step();
  for (const tw::Entity entity : gone) sim->despawn(entity);
  return ticking(sim);
}

/// This case keeps history, and hashes the state as a recording does.
Contender after_mass_despawn(bool hard) {
  const Sim sim = drifting_world({.threads = 1, .history = true});
  spawn_drifters(*sim, 10);
  for (const tw::Entity entity : spawn_drifters(*sim, hard ? 2'000'000 : 0)) sim->despawn(entity);
  return contender([sim] {
    sim->step();
    sim->state_hash();
  });
}

Contender despawn_beside_children(bool hard) {
  const Sim sim = std::make_shared<tw::Simulation>(tw::SimulationOptions{.threads = 1});
  const tw::Entity root = sim->spawn();
  for (const tw::Entity entity : spawn_drifters(*sim, 100'000)) sim->set_parent(entity, hard ? root : tw::Entity{});
  return contender([sim] {
    for (const tw::Entity entity : spawn_drifters(*sim, 100)) sim->despawn(entity);
    sim->step();
  });
}

/// 65,536 points in rows of `width`, each of which counts its neighbours.
Contender lattice(std::size_t width, float spacing) {
  using Points = tw::Grid<Drift>;
  const Sim sim = std::make_shared<tw::Simulation>(tw::SimulationOptions{.threads = 1});
  sim->spawn_many(65'536, [=](std::size_t i) {
    const std::size_t row = i / width;
    return std::tuple(tw::Position(static_cast<float>(i % width) * spacing, static_cast<float>(row) * spacing), Drift{},
                      Tally{});
  });
  sim->add_resource(Points(2));
  sim->add_system<Points::rebuild>("index");
  sim->add_system("count", [](tw::Res<const Points> points, tw::Lookup<Tally> tallies) {
    points->update_each(tallies, [&](const Points::Item& self, Tally& tally) {
      points->within(self.position, 1.5F, [&tally](const Points::Item&) { ++tally.value; });
    });
  });
  return ticking(sim);
}

Contender costly_entities(int threads) {
  const Sim sim = std::make_shared<tw::Simulation>(tw::SimulationOptions{.threads = threads});
  sim->spawn_many(300, [](std::size_t i) { return std::tuple(Tally{static_cast<float>(i)}); });
  sim->add_system("think", [](Tally& tally) {
    for (int round = 0; round < 1000; ++round) tally.value = tw::sin(tally.value) + 1;
  });
  return ticking(sim);
}

Contender damping(float speed) {
  const Sim sim = drifting_world();
  sim->spawn_many(100'000, [speed](std::size_t) { return std::tuple(tw::Position{}, Drift{glm::vec3(speed)}); });
  sim->add_system("damp", [](Drift& drift) { drift.velocity *= 0.9999F; });
  return ticking(sim);
}

struct Cliff {
  std::string_view name;
  std::string_view against;
  std::function<Contender(bool hard)> make;
};

}  // namespace

void compare_cliffs(const Options& options) {
  const int threads = options.threads_or_all();
  const std::array<Cliff, 7> cliffs{{
      {"4,096 empty tables", "none", after_many_archetypes},
      {"2,000,000 dead, 10 alive", "10 all along", after_mass_despawn},
      {"despawn beside 100,000 children", "beside no child", despawn_beside_children},
      {"grid of a lattice 256 wide", "250 wide", [](bool hard) { return lattice(hard ? 256 : 250, 1); }},
      {"grid of points 64 cells apart", "61 cells apart", [](bool hard) { return lattice(250, hard ? 128 : 122); }},
      {"300 costly entities, all threads", "one thread",
       [threads](bool hard) { return costly_entities(hard ? threads : 1); }},
      {"subnormal velocities", "normal ones", [](bool hard) { return damping(hard ? 1e-40F : 1e30F); }},
  }};
  app::require_memory(2'000'000, 128);
  fmt::print("{}, {} threads where stated\n\n{:<34} {:>10}   {:<16} {:>10} {:>8}\n", app::processor_name(), threads,
             "case", "ms a tick", "against", "ms a tick", "ratio");
  for (const auto& [name, against, make] : cliffs) {
    if (options.stop.stop_requested() || name.find(options.only) == std::string_view::npos) continue;
    const std::vector<Measure> ms =
        measure(std::string(name), {make(true), make(false)}, options.budget / 4, options.stop);
    fmt::print("{:<34} {:>10.4g}   {:<16} {:>10.4g} {:>7.2f}x\n", name, ms[0].median, against, ms[1].median,
               ms[0].median / ms[1].median);
  }
}

}  // namespace bench
