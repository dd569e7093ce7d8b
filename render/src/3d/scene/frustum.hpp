#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "shared/projection.hpp"

namespace tw::detail {

/// The space that a region of a view shows.
class Frustum {
 public:
  Frustum(const Projection& projection, Rect region) {
    constexpr int dot_fringe = 2;  // A dot's soft edge reaches this many pixels past its object.
    const glm::mat4 to_world = glm::transpose(projection.to_eye);
    const glm::vec2 offset = (region.middle() - projection.rect.middle()) * glm::vec2(1, -1);
    const glm::vec2 half = region.grown(dot_fringe).half_size();
    const auto side = [&](glm::vec2 inward) {
      const float edge = (glm::dot(glm::abs(inward), half) - glm::dot(inward, offset)) / projection.focal;
      return to_world *
             (projection.perspective ? glm::normalize(glm::vec4(inward, -edge, 0)) : glm::vec4(inward, 0, edge));
    };
    sides_ = glm::transpose(glm::mat4(side({1, 0}), side({-1, 0}), side({0, 1}), side({0, -1})));
    ahead_ = to_world * glm::vec4(0, 0, -1, 0);
  }

  float depth(glm::vec3 point) const { return glm::dot(glm::vec3(ahead_), point) + ahead_.w; }

  /// The four side planes, and the plane from which depth is measured, in the form that `CasterVolume` uses.
  glm::vec4 side_plane(int side) const { return glm::transpose(sides_)[side]; }
  glm::vec4 depth_plane() const { return ahead_; }

  /// The least and the greatest depth in `box`.
  std::pair<float, float> depths(const Bounds& box) const {
    const float spread = glm::dot(glm::abs(glm::vec3(ahead_)), box.half_size());
    return {depth(box.center()) - spread, depth(box.center()) + spread};
  }

  /// The signed distance from `point` to the nearest side plane, negative outside.
  float clearance(glm::vec3 point) const { return least(distances(point)); }

  /// No point of `box` has a clearance below the first or above the second.
  std::pair<float, float> clearances(const Bounds& box) const {
    const glm::vec3 half = box.half_size();
    const glm::vec4 spread = glm::abs(sides_[0]) * half.x + glm::abs(sides_[1]) * half.y + glm::abs(sides_[2]) * half.z;
    return {least(distances(box.center()) - spread), least(distances(box.center()) + spread)};
  }

  /// False if no ball of radius `reach` around a point of `centers` can be in view.
  bool may_show(const Bounds& centers, float reach) const {
    const bool outside = clearances(centers).second < -reach;  // NaN proves nothing.
    return reach > 0 && !outside;
  }

 private:
  static float least(glm::vec4 v) { return std::min({v.x, v.y, v.z, v.w}); }
  glm::vec4 distances(glm::vec3 p) const { return sides_[0] * p.x + sides_[1] * p.y + sides_[2] * p.z + sides_[3]; }

  glm::mat4 sides_{};  // A plane to a row, so that one vector operation serves all four.
  glm::vec4 ahead_{};
};

/// The space from which shadows can fall into a slice of a view. The default is all of space.
struct CasterVolume {
  /// The planes that bound the slice. Each has a unit normal that points inwards, or a zero normal if it is unused.
  std::array<glm::vec4, 6> planes{};
  glm::vec3 light{0, -1, 0};  ///< The direction in which the light travels.

  /// Whether a sphere that is swept along `light` is ever within all of the planes at once.
  bool touches(glm::vec3 center, float radius) const {
    float enters = 0;
    float leaves = std::numeric_limits<float>::infinity();
    for (const glm::vec4& plane : planes) {
      const float clearance = glm::dot(plane, glm::vec4(center, 1)) + radius;
      const float approach = glm::dot(glm::vec3(plane), light);
      if (clearance < 0 && approach <= 0) return false;
      if (approach > 0) enters = std::max(enters, -clearance / approach);
      if (approach < 0) leaves = std::min(leaves, -clearance / approach);
    }
    return enters <= leaves;
  }

  bool operator==(const CasterVolume&) const = default;
};

}  // namespace tw::detail
