#pragma once

#include <span>

#include <tickwork/render/model.hpp>

namespace tw::detail {

/// The simplifier sees only shape, and would make two triangles of a flat map with all its colours. So triangles are
/// merged only until they average this many square pixels.
inline constexpr float triangle_pixels = 8;

/// Simplifies one part step by step. Hard edges and seams in a texture would stop meshoptimizer early, so it is given
/// points, each of which stands for all the vertices at one position. Throughout, `pixel` is the length of a pixel in
/// the view that the result is for.
class PartSimplifier {
 public:
  /// `part` has indices, and must outlast this.
  explicit PartSimplifier(const ModelPart& part);

  void step(float pixel, bool keep_borders);

  std::size_t triangles() const { return indices_.size() / 3; }

  /// The sum of the triangles' areas, and that of their squares.
  glm::dvec2 areas() const { return areas_of(indices_, 0); }

  /// What is left, with each corner one of the part's own vertices.
  ModelPart result(float pixel) const;

  /// The same with one vertex to a point, which has no normal, and has `texture`, if any, in its colour.
  ModelPart baked_result(float pixel, const Texture* texture) const;

 private:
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
  glm::vec3 face_normal(std::span<const std::uint32_t> corners, float swelling = 0) const;
  glm::dvec2 areas_of(std::span<const std::uint32_t> indices, float swelling) const;
  float choose_swelling(float pixel) const;
  Choice choose(std::uint32_t point, std::uint32_t chart, glm::vec3 facing) const;
  std::uint32_t choose_lead(std::span<const std::uint32_t> corners, glm::vec3 facing) const;
  std::vector<glm::vec4> point_colors(const Texture* texture) const;
  Vertex& add_corner(std::uint32_t vertex, float swelling, ModelPart& coarse) const;

  const ModelPart& part_;
  std::vector<std::uint32_t> point_of_;  // By vertex, as is the next.
  std::vector<std::uint32_t> chart_of_;  // A chart is a patch over which the texture runs without a seam.
  std::vector<glm::vec3> points_;
  std::vector<glm::vec3> outward_;  // By point, as is the next.
  std::vector<Wedges> wedges_;
  std::vector<std::uint32_t> indices_;  // Of points.
  float extent_ = 0;
  double whole_area_ = 0;
  double thickness_ = 0;  // For a ball, its radius.
};

}  // namespace tw::detail
