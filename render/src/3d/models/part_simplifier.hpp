#pragma once

#include <span>

#include "3d/models/appearance.hpp"

namespace tw::detail {

/// Simplifies one part step by step. Hard edges and seams in a texture would stop meshoptimizer early, so it is given
/// points, each of which stands for all the vertices at one position.
class PartSimplifier {
 public:
  /// What makes a tiny level cheaper to draw.
  struct Approximations {
    bool two_joints = false;
    bool baked = false;  ///< One vertex to a point, with no normal, and with the texture in its colour.
  };

  /// `part` has indices. It and `texture`, which may be null, must outlast this.
  PartSimplifier(const ModelPart& part, const Texture* texture);

  /// Simplifies further, for a view in which a pixel is `pixel` long, and returns how many triangles are left.
  std::size_t step(float pixel, bool keep_borders);

  /// Returns the simplified part, or nothing if the approximations would be visible.
  std::optional<ModelPart> result(Approximations approximations);

 private:
  using Indices = std::span<const std::uint32_t>;

  /// Some of the vertices at one point.
  struct Wedges {
    std::array<std::uint32_t, 8> vertices{};
    std::size_t count = 0;

    std::span<const std::uint32_t> all() const { return std::span(vertices).first(count); }
  };

  struct Choice {
    float score = -1;
    std::uint32_t vertex = 0;
  };

  void find_points();
  void find_charts();
  void find_outward();
  glm::vec3 face_normal(Indices corners, float inflation = 0) const;
  double area_of(Indices indices, float inflation = 0) const;
  float choose_inflation(Indices indices) const;
  std::vector<glm::vec3> displaced_points() const;
  const Appearance& appearance();
  ModelPart with_own_vertices(Indices indices) const;
  ModelPart with_baked_vertices(Indices indices) const;
  Choice choose(std::uint32_t point, std::uint32_t chart, glm::vec3 facing) const;
  std::uint32_t choose_lead(Indices corners, glm::vec3 facing) const;
  std::vector<glm::vec4> point_colors() const;
  Vertex& add_corner(std::uint32_t vertex, float inflation, ModelPart& coarse) const;

  const ModelPart& part_;
  const Texture* texture_;
  float pixel_ = 0;
  std::optional<Appearance> appearance_;  // Sampled for `pixel_`, on first use.
  std::vector<std::uint32_t> point_of_;   // Indexed by vertex, as is `chart_of_`.
  std::vector<std::uint32_t> chart_of_;   // A chart is a patch over which the texture runs without a seam.
  std::vector<glm::vec3> points_;
  std::vector<glm::vec3> outward_;  // Indexed by point, as is `wedges_`.
  std::vector<Wedges> wedges_;
  std::vector<std::uint32_t> indices_;  // Indices into `points_`.
  float extent_ = 0;
  double whole_area_ = 0;
  double thickness_ = 0;  // For a sphere, this is its radius.
};

}  // namespace tw::detail
