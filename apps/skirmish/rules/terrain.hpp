#pragma once

#include <tickwork/sim.hpp>

namespace skirmish {

/// A place on the map is a `glm::vec2` of the world's x and z, in metres.
inline glm::vec2 on_map(const glm::vec3& position) { return {position.x, position.z}; }

/// The battlefield: a resource. It runs from x = 0 to its width, and is mirrored about z = 0, so that it is fair.
/// Copies share the list, so a job, a snapshot or a keyframe takes one for next to nothing.
struct Terrain {
  static constexpr float cell = 4;
  static constexpr int rows = 53;
  static constexpr float half_depth = cell * (rows - 1) / 2;

  struct Point {
    float height = 0;  ///< Below 0 is under water.
    float pace = 1;    ///< The share of a soldier's speed that the ground allows.

    bool operator==(const Point&) const = default;
  };

  tw::List<Point> points;  ///< Column by column.

  /// Hills, with one under each of `beacons` places that are spread evenly along z = 0, and lakes between those.
  static Terrain generate(float width, int beacons, tw::Random& random);

  int columns() const { return static_cast<int>(points.size() / rows); }
  float width() const { return cell * static_cast<float>(columns() - 1); }
  const Point& point(glm::ivec2 node) const { return points[node.x * rows + node.y]; }

  static glm::vec2 place_of(glm::ivec2 node) { return glm::vec2(node) * cell - glm::vec2(0, half_depth); }
  glm::vec2 in_cells(glm::vec2 place) const { return (clamp(place) + glm::vec2(0, half_depth)) / cell; }
  glm::ivec2 node_at(glm::vec2 place) const { return in_cells(place) + 0.5F; }

  /// The nearest place that is well on the field.
  glm::vec2 clamp(glm::vec2 place) const {
    return {std::max(1.0F, std::min(width() - 1, place.x)),
            std::max(1 - half_depth, std::min(half_depth - 1, place.y))};
  }

  float pace(glm::vec2 place) const { return point(node_at(place)).pace; }

  /// Where something at `place` stands.
  glm::vec3 ground(glm::vec2 place) const {
    const glm::ivec2 node = in_cells(place);
    const glm::vec2 share = in_cells(place) - glm::vec2(node);
    const auto along_z = [&](int x) {
      return glm::mix(point({x, node.y}).height, point({x, node.y + 1}).height, share.y);
    };
    return {clamp(place).x, glm::mix(along_z(node.x), along_z(node.x + 1), share.x), clamp(place).y};
  }

  bool operator==(const Terrain&) const = default;
};

}  // namespace skirmish
