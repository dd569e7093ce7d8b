#pragma once
// A game with every kind of state: entities that come, change and go, resources plain and not, input, and events that
// are still unread when a tick ends. The files in tests/fixtures were made by it, so it must compute the same for good.

#include <cstring>
#include <tickwork/sim.hpp>
#include <vector>

namespace sample {

struct Spark {
  glm::vec3 velocity;
  bool bright;  // Leaves padding.
};

struct Marked {};

struct Score {
  std::int64_t points = 0;
};

/// Posted from outside.
struct Boost {
  std::int32_t points = 0;
};

/// Sent to an earlier system, and to the display.
struct Burst {
  std::int64_t tick = 0;
};

struct Journal {
  std::vector<std::int32_t> boosts;

  std::vector<std::byte> save() const {
    const auto bytes = std::as_bytes(std::span(boosts));
    return {bytes.begin(), bytes.end()};
  }

  void load(std::span<const std::byte> bytes) {
    if (bytes.size() % sizeof(std::int32_t) != 0) throw tw::Error("the journal has part of an entry");
    boosts.resize(bytes.size() / sizeof(std::int32_t));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(boosts)).begin());
  }
};

inline void count(tw::Events<Burst> bursts, tw::Events<Boost> boosts, tw::Res<Score> score, tw::Res<Journal> journal) {
  score->points ^= bursts.empty() ? 0 : bursts.back().tick;
  for (const Boost& boost : boosts) journal->boosts.push_back(boost.points);
}

inline void emit(const tw::Tick& tick, const tw::Input& input, tw::Commands commands, tw::Send<Burst> bursts) {
  tw::Random random = tick.random();
  for (std::uint32_t left = random.below(3) + (input.held(tw::Key::space) ? 2 : 0); left > 0; --left) {
    const Spark spark{random.direction(), random.chance(0.5F)};
    commands.spawn(tw::Position{}, spark, tw::Lifetime::after(tick, std::chrono::milliseconds(random.below(400))));
  }
  bursts.send({tick.number});
  commands.notify(Burst{tick.number});
}

inline void fly(const tw::Tick& tick, const tw::Input& input, tw::Entity self, const Spark& spark,
                tw::Position& position, tw::Commands commands) {
  position += spark.velocity * tick.dt + glm::vec3(input.motion(), 0);
  if (tick.random(self).chance(0.05F)) commands.add(self, Marked{});
}

inline std::unique_ptr<tw::Simulation> make_game(tw::SimulationOptions options = {}) {
  if (options.app.empty()) options.app = "sample";
  if (options.threads == 0) options.threads = 1;
  auto sim = std::make_unique<tw::Simulation>(options);
  sim->add_resource(Score{});
  sim->add_resource(Journal{});
  sim->add_system("count", count);
  sim->add_system("emit", emit);
  sim->add_system("fly", fly);
  return sim;
}

/// Runs `ticks`, of which some get keys, mouse moves, commands or another rate.
inline void play(tw::Simulation& sim, int ticks, std::uint64_t seed = 1) {
  tw::Random random(seed);
  for (; ticks > 0; --ticks) {
    if (random.chance(0.1F)) sim.post(tw::ButtonEvent{tw::Key::space, random.chance(0.5F)});
    if (random.chance(0.1F)) sim.post(tw::MouseEvent{{0, 0}, {random.unit(), 1}});
    if (random.chance(0.1F)) sim.post(Boost{ticks});
    if (random.chance(0.03F)) sim.set_tick_rate(30 + random.below(100));
    sim.step();
  }
}

}  // namespace sample
