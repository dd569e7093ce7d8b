#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>
#include <limits>

namespace tw::detail {

/// An axis-aligned bounding box. It starts empty, and ignores NaN.
struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::infinity()};
  glm::vec3 high{-std::numeric_limits<float>::infinity()};

  void add(glm::vec3 point) { add({point, point}); }
  void add(const Bounds& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)};
  }

  bool empty() const { return glm::any(glm::greaterThan(low, high)); }
  glm::vec3 center() const { return (low + high) / 2.0F; }
  glm::vec3 half_size() const { return (high - low) / 2.0F; }

  /// The greatest distance from zero along each axis.
  glm::vec3 reach() const { return glm::max(glm::abs(low), glm::abs(high)); }
};

inline float largest_of(glm::vec3 v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

inline bool is_finite(glm::vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// Returns `vector` normalised, or `fallback` if it has no direction.
inline glm::vec3 direction_or(glm::vec3 vector, glm::vec3 fallback) {
  const float length = glm::length(vector);
  return std::isnormal(length) ? vector / length : fallback;
}

}  // namespace tw::detail
