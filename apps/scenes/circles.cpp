// Bursts of circles that each travel from a start to an end in their own time, and expire. All of it is timers, tweens
// and lifetimes, so it shows what pausing, scaling and rewinding do to those.
#include "scenes/scenes.hpp"

namespace scenes {
namespace {

using namespace std::chrono_literals;

struct NextBurst {
  tw::Timer timer;
};

constexpr glm::vec2 circles_field{1024, 768};
constexpr float largest_circle = 32;

tw::Duration between(tw::Random& random, std::chrono::milliseconds least, std::chrono::milliseconds most) {
  return least + 1ms * random.below(static_cast<std::uint32_t>((most - least).count()) + 1);
}

tw::Position in_field(tw::Random& random) {
  return {random.between(largest_circle, circles_field.x - largest_circle),
          random.between(largest_circle, circles_field.y - largest_circle), 0};
}

void spawn_circle(tw::Commands commands, tw::Random& random, const tw::Position& start, tw::Duration now) {
  const tw::Duration end = now + between(random, 1500ms, 5000ms);
  const tw::Tween<tw::Position> path{start, in_field(random), now, end, tw::Ease::out_cubic};
  const tw::Color color = random.color();
  const tw::Tween<tw::Color> fade{color, color.with_alpha(0), end - 500ms, end};
  commands.spawn(tw::Circle{random.between(8, largest_circle)}, start, color, path, fade, tw::Lifetime::until(end));
}

void burst(const tw::Tick& tick, tw::Res<NextBurst> next, tw::Res<const Population> most,
           tw::Query<tw::With<tw::Circle>> alive, tw::Commands commands) {
  tw::Random random = tick.random();
  std::size_t count = alive.size();
  // Counted from when the last was due, so that the bursts keep their pace at any tick rate.
  for (tw::Duration due = next->timer.next(); next->timer.poll(tick) > 0; due = next->timer.next()) {
    next->timer = tw::Timer::at(due + between(random, 50ms, 500ms));
    const tw::Position start = in_field(random);
    for (std::uint32_t left = 1 + random.below(10); left > 0 && count < most->objects; --left, ++count) {
      spawn_circle(commands, random, start, tick.time);
    }
  }
}

void build_circles(tw::Simulation& sim, const Settings& settings) {
  sim.add_resource(NextBurst{tw::Timer::at(50ms)});
  sim.add_resource(Population{settings.objects});
  sim.add_to_snapshots<Population>();

  sim.add_system("limit", [](tw::Events<Population> requests, tw::Res<Population> most) {
    if (!requests.empty()) *most = requests.back();
  });
  sim.add_system<burst>("burst");
  sim.add_system<tw::Tween<tw::Position>::apply>("travel");
  sim.add_system<tw::Tween<tw::Color>::apply>("fade");
}

}  // namespace

// However many are allowed, no more than a thousand are ever alive.
const Scene circles{"circles", 200, 0, largest_circle, build_circles, circles_field};

}  // namespace scenes
