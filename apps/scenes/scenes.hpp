// The demo scenes, which the stress demo, the benchmarks and the tests share. They use only the public API.
#pragma once

#include <span>
#include <string_view>

#include <tickwork/sim.hpp>

namespace scenes {

struct Settings {
  std::uint32_t objects = 0;
  std::uint64_t seed = 1;
  tw::Mesh model{};     ///< Drawn in place of the usual shape, if set. It should fit in a sphere of radius 1.
  tw::NameHash clip{};  ///< If set, each object plays this clip of the model, with a phase of its own.
};

/// Post this to change how many objects a running scene has. It is also a published resource.
struct Population {
  std::uint32_t objects = 0;
};

struct Scene {
  std::string_view name;
  std::uint32_t default_objects;
  std::size_t bytes_per_object;  ///< The most memory that a run takes, for refusing one that cannot fit.
  float object_radius;
  void (*build)(tw::Simulation&, const Settings&);
  glm::vec2 field{0, 0};  ///< Makes it a 2D scene, whose camera first shows from the origin to this corner.

  bool flat() const { return field.x > 0; }
};

extern const Scene orbits;
extern const Scene flock;
extern const Scene collide;
extern const Scene crowd;
extern const Scene circles;
extern const Scene terrain;

std::span<const Scene* const> all();

/// Throws if there is none of that name.
const Scene& named(std::string_view name);

}  // namespace scenes
