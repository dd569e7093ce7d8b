#include "platforms/numbers.hpp"

#include <glm/gtc/quaternion.hpp>

using namespace std::chrono_literals;

namespace numbers {

struct Curves {
  float x, sine, angle, growth, digits, root;
};

/// A rotation in the plane is what a vectoriser most likes to fuse.
struct Spinner {
  glm::dvec2 wide;
  glm::vec2 narrow;
};

struct Fading {
  float subnormal;
  double wide_subnormal;
};

struct Integers {
  char letter;  // It has no sign on ARM64 Linux, unless a flag gives it one.
  std::int32_t from_letter;
  std::int64_t truncated;
  std::size_t count;
  float from_large;
};

/// `long long` is `std::int64_t` on Windows alone, and a duration's count has the type that the library likes.
template <class Count, class Time>
struct Stopwatch {
  Count laps;
  Time total;
};
using Laps = Stopwatch<long long, std::chrono::milliseconds>;

namespace {

void spawn_all(tw::Simulation& sim) {
  tw::Random random(3);
  tw::Entity parent;
  for (int i = 0; i < 1500; ++i) {
    const float x = random.between(-50, 50);
    const glm::vec3 way = random.direction();
    const auto curve = static_cast<tw::Ease>(i % (static_cast<int>(tw::Ease::in_out_bounce) + 1));
    const tw::Entity entity =
        sim.spawn(Curves{x}, Spinner{glm::dvec2(way), glm::vec2(way)}, Fading{x * 1e-36F, x * 1e-306},
                  Integers{static_cast<char>(i)}, Laps{}, tw::Position(way * x), tw::facing(way), tw::Color{},
                  tw::Tween<tw::Color>{random.color(), {}, 0s, 3s, curve});
    if (i % 4 != 0) sim.add(entity, tw::Parent{parent});
    parent = entity;
  }
}

void follow_curves(const tw::Tick& tick, Curves& curves) {
  const float x = curves.x += 0.37F * tick.dt;
  curves = {x,
            tw::sin(x) * tw::cos(3 * x) + curves.sine * 0.5F,
            tw::atan2(curves.sine, x),
            tw::exp(x * 0.1F),
            tw::log(x * x + 0.01F),
            std::sqrt(std::abs(x)) / (1 + curves.growth)};
}

}  // namespace

void set_up(tw::Simulation& sim) {
  spawn_all(sim);
  sim.add_system("curves", [](const tw::Tick& tick, Curves& curves) { follow_curves(tick, curves); });
  sim.add_system("spin", [](Spinner& spinner) {
    const auto [wide, narrow] = spinner;
    spinner.wide = {wide.x * 0.6 - wide.y * 0.8, wide.x * 0.8 + wide.y * 0.6};
    spinner.narrow = {narrow.x * 0.6F - narrow.y * 0.8F, narrow.x * 0.8F + narrow.y * 0.6F};
  });
  sim.add_system("fade", [](Fading& fading) { fading = {fading.subnormal * 0.9F, fading.wide_subnormal * 0.9}; });
  sim.add_system("count", [](const tw::Tick& tick, tw::Entity entity, const Curves& curves, Integers& n, Laps& laps) {
    n.letter = static_cast<char>(n.letter + 37);
    n.from_letter += n.letter / 3;
    n.truncated = static_cast<std::int64_t>(curves.x * 1e12F);
    n.count = n.count * 6'364'136'223'846'793'005U + tick.random(entity).below(1000);
    n.from_large = static_cast<float>(n.count);
    laps = {laps.laps + 1, std::chrono::round<std::chrono::milliseconds>(tick.time)};
  });
  sim.add_system("tumble", [](const Curves& curves, tw::Position& position, tw::Rotation& rotation) {
    const tw::Rotation turned = glm::normalize(tw::rotation_about({0, 1, 0}, curves.sine) * rotation);
    rotation = tw::interpolate(rotation, turned, 0.3F);
    const tw::Pose pose = tw::compose({.position = position, .rotation = rotation}, {.position = {0.1F, 0.2F, 0.3F}});
    position = glm::mix(pose.position, glm::cross(pose.position, glm::mat3_cast(rotation)[1]), 0.01F);
  });
  sim.add_system("tween", tw::Tween<tw::Color>::apply);
}

}  // namespace numbers
