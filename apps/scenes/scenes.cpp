#include "scenes/scenes.hpp"

namespace scenes {

std::span<const Scene* const> all() {
  static constexpr std::array list{&orbits, &flock, &collide, &crowd, &circles, &terrain};
  return list;
}

const Scene& named(std::string_view name) {
  const auto found = std::ranges::find(all(), name, &Scene::name);
  if (found == all().end()) throw tw::Error("there is no scene '" + std::string(name) + "'");
  return **found;
}

}  // namespace scenes
