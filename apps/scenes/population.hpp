#pragma once

#include "scenes/scenes.hpp"

namespace scenes {

/// The side of a cube of this volume. `std::cbrt` may differ from one C library to the next.
inline float cube_side(float volume) { return tw::exp(tw::log(volume) / 3); }

/// A place in the cube that reaches `half_side` from the origin.
inline glm::vec3 somewhere(tw::Random& random, float half_side) {
  return {random.between(-half_side, half_side), random.between(-half_side, half_side),
          random.between(-half_side, half_side)};
}

/// Spawns, through a world or commands, a ball of `radius`, or the model in its place.
template <class... Components>
void spawn_ball(auto& spawner, tw::Mesh model, float radius, const Components&... components) {
  if (model == tw::Mesh{}) {
    spawner.spawn(tw::Sphere{radius}, components...);
  } else {
    spawner.spawn(model, tw::Scale(radius), components...);
  }
}

/// Returns a playback of the settings' clip at a random offset. An object that is shown alone starts at the beginning.
inline tw::Playback random_phase(const Settings& settings, tw::Random& random) {
  return {.clip = settings.clip, .offset = std::chrono::milliseconds(settings.objects > 1 ? random.below(60'000) : 0)};
}

/// Stands in for a world or commands, and gives what it spawns an animation too.
template <class Spawner>
struct AnimatingSpawner {
  void spawn(const auto&... components) { spawner.spawn(components..., animation); }

  Spawner& spawner;
  tw::Animation animation;
};

/// Wraps a `spawn` function for `populate`, so that its objects play the settings' clip if there is one.
auto with_clip(const Settings& settings, auto spawn) {
  return [settings, spawn]<class Spawner>(Spawner& spawner, tw::Random& random) {
    if (settings.clip == tw::NameHash{}) return spawn(spawner, random);
    AnimatingSpawner<Spawner> animating{spawner, {random_phase(settings, random)}};
    spawn(animating, random);
  };
}

/// Spawns the scene's objects with `spawn(spawner, random)`, and from then on keeps as many entities with a `Member`
/// as the `Population` asks for.
template <class Member>
void populate(tw::Simulation& sim, const Settings& settings, auto spawn) {
  tw::Random first(settings.seed);
  for (std::uint32_t i = 0; i < settings.objects; ++i) spawn(sim, first);

  sim.add_resource(Population{settings.objects});
  sim.add_to_snapshots<Population>();
  sim.add_system("population",
                 [spawn](const tw::Tick& tick, tw::Events<Population> requests, tw::Res<Population> wanted,
                         tw::Query<tw::Entity, tw::With<Member>> members, tw::Commands commands) {
                   if (!requests.empty()) *wanted = requests.back();
                   tw::Random random = tick.random();
                   for (std::size_t count = members.size(); count < wanted->objects; ++count) spawn(commands, random);
                   if (members.size() <= wanted->objects) return;
                   members.each([&, seen = std::size_t{0}](tw::Entity member) mutable {
                     if (++seen > wanted->objects) commands.despawn(member);
                   });
                 });
}

}  // namespace scenes
