// Characters that stand, wave, walk and run about a round field. A tick touches an `Animation` only to change its clip.
#include "scenes/crowd.hpp"

#include "scenes/population.hpp"

namespace scenes {
namespace {

using namespace std::chrono_literals;

struct Gait {
  tw::NameHash clip;
  float speed;  ///< Units a second, when the clip plays at its own pace.
};

constexpr std::array gaits{Gait{"Idle", 0}, Gait{"Wave", 0}, Gait{"Walk", 1.3F}, Gait{"Walk", 1.3F}, Gait{"Run", 3.8F}};
constexpr tw::Duration gait_fade = 300ms;
constexpr float area_for_each = 6;

struct Stroller {
  float heading = 0;  ///< About y, from +z.
  float speed = 0;
};

struct Plan {
  float turn = 0;  ///< Radians a second.
  float speed = 0;
  tw::Duration until{};
};

std::pair<Plan, tw::Playback> choose_gait(tw::Random& random, tw::Duration now) {
  const Gait& gait = gaits[random.below(gaits.size())];
  const float pace = random.between(0.85F, 1.15F);
  const float turn = random.between(-0.15F, 0.15F) * gait.speed;
  const tw::Duration lasts = 3s + random.below(7000) * 1ms;
  return {{turn, gait.speed * pace, now + lasts},
          {.clip = gait.clip, .start = now, .offset = random.below(4000) * 1ms, .speed = pace}};
}

void build_crowd(tw::Simulation& sim, const Settings& settings) {
  const float radius = crowd_radius(settings.objects);
  const bool own_model = settings.model == tw::Mesh{};
  populate<Stroller>(sim, settings, [=](auto& spawner, tw::Random& random) {
    const tw::SinCos bearing = tw::sincos(random.between(-tw::pi, tw::pi));
    const float distance = radius * std::sqrt(random.unit());
    const float heading = random.between(-tw::pi, tw::pi);
    auto [plan, playback] = choose_gait(random, {});
    if (settings.clip != tw::NameHash{}) {
      plan.until = tw::Duration::max();
      playback = random_phase(settings, random);
    }
    spawner.spawn(own_model ? crowd_figure : settings.model,
                  tw::Position(bearing.sin * distance, 0, bearing.cos * distance),
                  tw::rotation_about({0, 1, 0}, heading), own_model ? random.color() : tw::Color{},
                  tw::Animation{playback}, Stroller{heading, plan.speed}, plan);
  });
  sim.spawn(crowd_ground, tw::Position{}, tw::Scale(radius + 5, 1, radius + 5), tw::Color{120, 138, 108},
            tw::Material{.casts_shadow = false});

  sim.add_system("decide", [](const tw::Tick& tick, tw::Entity entity, const Plan& plan, const tw::Animation& playing,
                              tw::Commands commands) {
    if (tick.time < plan.until) return;
    tw::Random random = tick.random(entity);
    const auto [next, playback] = choose_gait(random, tick.time);
    tw::Animation animation = playing;
    animation.play(playback, gait_fade);
    commands.add(entity, next);
    commands.add(entity, animation);
  });
  sim.add_system("walk", [radius](const tw::Tick& tick, const Plan& plan, Stroller& stroller, tw::Position& position,
                                  tw::Rotation& rotation) {
    const tw::SinCos ahead = tw::sincos(stroller.heading);
    const bool outside = position.x * position.x + position.z * position.z > radius * radius;
    const float homeward = std::copysign(stroller.speed / 2, position.z * ahead.sin - position.x * ahead.cos);
    stroller.heading = tw::wrap_angle(stroller.heading + (outside ? homeward : plan.turn) * tick.dt);
    stroller.speed += (plan.speed - stroller.speed) * std::fmin(6 * tick.dt, 1.0F);
    stroller.speed = stroller.speed < 1e-3F ? 0 : stroller.speed;
    position += glm::vec3(ahead.sin, 0, ahead.cos) * (stroller.speed * tick.dt);
    rotation = tw::rotation_about({0, 1, 0}, stroller.heading);
  });
}

}  // namespace

float crowd_radius(std::uint32_t objects) {
  return std::sqrt(area_for_each * static_cast<float>(std::max(objects, 4U)) / tw::pi);
}

const Scene crowd{"crowd", 1000, 900, 1, build_crowd};

}  // namespace scenes
