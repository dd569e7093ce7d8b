#include "3d/models/part_simplifier.hpp"

#include <meshoptimizer.h>

#include <numeric>

#include "3d/models/welding.hpp"
#include "shared/assets/srgb.hpp"
#include "shared/bounds.hpp"

namespace tw::detail {
namespace {

/// Triangles are merged until they average this many square pixels.
constexpr float triangle_pixels = 8;

/// A limb or a blade that is thinner than the allowed error would vanish. So a part keeps at least this share of its
/// surface area, unless the whole area is less than a pixel.
constexpr double least_area_share = 0.66;

/// The simplified surface lies inside the true one, so a thin part is inflated back to this share of its area, by up to
/// half a pixel.
constexpr double inflated_area_share = 0.9;
constexpr float thin_pixels = 1.5F;

constexpr std::uint32_t unused_vertex = UINT32_MAX;

/// Takes a part with no indices. Merges equal vertices, and orders the triangles for the GPU's caches.
void compact(ModelPart& part) {
  if (part.vertices.empty()) return;
  index_vertices(part);
  meshopt_optimizeVertexCache(part.indices.data(), part.indices.data(), part.indices.size(), part.vertices.size());
}

}  // namespace

PartSimplifier::PartSimplifier(const ModelPart& part, const Texture* texture) : part_(part), texture_(texture) {
  find_points();
  find_charts();
  find_outward();
  extent_ = meshopt_simplifyScale(&points_[0].x, points_.size(), sizeof(glm::vec3));
  whole_area_ = area_of(indices_);
  double six_volumes = 0;
  for (std::size_t i = 0; i < indices_.size(); i += 3)
    six_volumes += glm::dot(face_normal(std::span(indices_).subspan(i, 3)), points_[indices_[i]] - points_[0]);
  thickness_ = whole_area_ > 0 ? std::abs(six_volumes) / (2 * whole_area_) : 0;
}

void PartSimplifier::find_points() {
  const std::array streams{meshopt_Stream{&part_.vertices[0].position, sizeof(glm::vec3), sizeof(Vertex)}};
  points_.resize(weld(part_, streams, point_of_));
  wedges_.resize(points_.size());
  for (const std::uint32_t vertex : part_.indices) indices_.push_back(point_of_[vertex]);
  for (std::uint32_t vertex = 0; vertex < point_of_.size(); ++vertex) {
    if (point_of_[vertex] == unused_vertex) continue;
    points_[point_of_[vertex]] = part_.vertices[vertex].position;
    Wedges& wedges = wedges_[point_of_[vertex]];
    if (wedges.count < wedges.vertices.size()) wedges.vertices[wedges.count++] = vertex;
  }
}

void PartSimplifier::find_charts() {
  const std::array streams{meshopt_Stream{&part_.vertices[0].position, sizeof(glm::vec3), sizeof(Vertex)},
                           meshopt_Stream{&part_.vertices[0].uv, sizeof(glm::vec2), sizeof(Vertex)}};
  std::vector<std::uint32_t> leaders(weld(part_, std::span(streams).first(part_.texture ? 2 : 1), chart_of_));
  std::iota(leaders.begin(), leaders.end(), 0U);
  const auto leader = [&](std::uint32_t chart) {
    while (leaders[chart] != chart) chart = leaders[chart] = leaders[leaders[chart]];
    return chart;
  };
  for (std::size_t i = 0; i < part_.indices.size(); ++i) {
    const std::uint32_t first = leader(chart_of_[part_.indices[i - i % 3]]);
    leaders[leader(chart_of_[part_.indices[i]])] = first;
  }
  for (std::uint32_t& chart : chart_of_) chart = chart == unused_vertex ? chart : leader(chart);
}

// A point on an open edge gets no direction, and so never moves. Around any other, each neighbour is met twice.
void PartSimplifier::find_outward() {
  outward_.assign(points_.size(), glm::vec3(0));
  std::vector<std::uint32_t> unpaired(points_.size());
  for (std::size_t i = 0; i < indices_.size(); i += 3) {
    const Indices corners = std::span(indices_).subspan(i, 3);
    for (const std::uint32_t point : corners) {
      outward_[point] += face_normal(corners);
      unpaired[point] ^= corners[0] ^ corners[1] ^ corners[2] ^ point;
    }
  }
  for (std::size_t point = 0; point < points_.size(); ++point)
    outward_[point] = unpaired[point] == 0 ? direction_or(outward_[point], {0, 0, 0}) : glm::vec3(0);
}

// Its length is twice the face's area.
glm::vec3 PartSimplifier::face_normal(Indices corners, float inflation) const {
  const auto at = [&](int i) { return points_[corners[i]] + outward_[corners[i]] * inflation; };
  return glm::cross(at(1) - at(0), at(2) - at(0));
}

double PartSimplifier::area_of(Indices indices, float inflation) const {
  double sum = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3)
    sum += glm::length(glm::dvec3(face_normal(indices.subspan(i, 3), inflation)));
  return sum / 2;
}

const Appearance& PartSimplifier::appearance() {
  return appearance_ ? *appearance_ : appearance_.emplace(part_, texture_, pixel_);
}

// Returns the points, displaced according to their joints and colours. That turns changes in those attributes into
// geometry, which the simplifier preserves.
std::vector<glm::vec3> PartSimplifier::displaced_points() const {
  constexpr glm::vec3 color_relief(2, 3.5F, -2.5F);  // In pixels, as is the next.
  constexpr float joint_relief = 6;
  const glm::vec4 first_color = to_linear(part_.vertices[0].color);
  std::vector<glm::vec3> points = points_;
  for (std::size_t point = 0; point < points.size(); ++point) {
    const std::uint32_t vertex = wedges_[point].vertices[0];
    points[point] +=
        outward_[point] *
        (pixel_ * glm::dot(color_relief, glm::vec3(to_linear(part_.vertices[vertex].color) - first_color)));
    if (!part_.weights.empty())
      points[point] += glm::vec3(signature_of(part_.weights[vertex])) * std::min(joint_relief * pixel_, extent_ / 4);
  }
  return points;
}

// If the result loses too much, it tries again for half as great a reduction.
std::size_t PartSimplifier::step(float pixel, bool keep_borders) {
  constexpr int attempts = 4;
  pixel_ = pixel;
  appearance_.reset();
  const double pixels = whole_area_ / (pixel * pixel);
  const double present = static_cast<double>(indices_.size()) / 3;
  double wanted = pixels / triangle_pixels;
  if (extent_ <= 0 || wanted + 1 >= present) return indices_.size() / 3;

  const std::vector<glm::vec3> points = displaced_points();
  const float error = pixel / meshopt_simplifyScale(&points[0].x, points.size(), sizeof(glm::vec3));
  for (int attempt = 0; attempt < attempts; ++attempt) {
    std::vector<std::uint32_t> fewer(indices_.size());
    fewer.resize(meshopt_simplify(fewer.data(), indices_.data(), indices_.size(), &points[0].x, points.size(),
                                  sizeof(glm::vec3), 3 * static_cast<std::size_t>(wanted), error,
                                  keep_borders ? meshopt_SimplifyLockBorder : 0, nullptr));
    if (fewer.size() == indices_.size()) break;
    if (pixels < 1 || (area_of(fewer) >= least_area_share * whole_area_ &&
                       appearance().is_preserved_by(with_own_vertices(fewer), texture_))) {
      indices_ = std::move(fewer);
      break;
    }
    wanted = std::sqrt(std::max({wanted, static_cast<double>(fewer.size()) / 3, 1.0}) * present);
  }
  return indices_.size() / 3;
}

std::optional<ModelPart> PartSimplifier::result(Approximations approximations) {
  ModelPart coarse = approximations.baked ? with_baked_vertices(indices_) : with_own_vertices(indices_);
  if (!approximations.baked && !approximations.two_joints) return coarse;
  for (JointWeights& vertex : coarse.weights) {
    if (approximations.two_joints)
      vertex.weights = glm::vec4(glm::vec2(vertex.weights) / (vertex.weights.x + vertex.weights.y), 0, 0);
  }
  if (!appearance().is_preserved_by(coarse, approximations.baked ? nullptr : texture_)) return std::nullopt;
  return coarse;
}

float PartSimplifier::choose_inflation(Indices indices) const {
  constexpr int steps = 4;
  float inflation = 0;
  if (thickness_ > thin_pixels * pixel_) return inflation;
  for (int i = 0; i < steps && area_of(indices, inflation) < inflated_area_share * whole_area_; ++i)
    inflation += pixel_ / (2 * steps);
  return inflation;
}

// The vertex at `point` that suits a face best: one in `chart` if there is any, and of those the most nearly parallel.
PartSimplifier::Choice PartSimplifier::choose(std::uint32_t point, std::uint32_t chart, glm::vec3 facing) const {
  Choice best{.vertex = wedges_[point].vertices[0]};
  for (const std::uint32_t vertex : wedges_[point].all()) {
    const float score = (chart_of_[vertex] == chart ? 4.0F : 1.0F) + glm::dot(part_.vertices[vertex].normal, facing);
    if (score > best.score) best = {score, vertex};
  }
  return best;
}

// A vertex of the chart that suits all three corners best.
std::uint32_t PartSimplifier::choose_lead(Indices corners, glm::vec3 facing) const {
  Choice lead{.vertex = wedges_[corners[0]].vertices[0]};
  for (const std::uint32_t point : corners) {
    for (const std::uint32_t vertex : wedges_[point].all()) {
      float score = 0;
      for (const std::uint32_t corner : corners) score += choose(corner, chart_of_[vertex], facing).score;
      if (score > lead.score) lead = {score, vertex};
    }
  }
  return lead.vertex;
}

Vertex& PartSimplifier::add_corner(std::uint32_t vertex, float inflation, ModelPart& coarse) const {
  if (!part_.weights.empty()) coarse.weights.push_back(part_.weights[vertex]);
  Vertex& added = coarse.vertices.emplace_back(part_.vertices[vertex]);
  added.position += outward_[point_of_[vertex]] * inflation;
  return added;
}

// All three corners take their texture from one chart, or the triangle would smear whatever lies between two.
ModelPart PartSimplifier::with_own_vertices(Indices indices) const {
  const float inflation = choose_inflation(indices);
  ModelPart coarse;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Indices corners = indices.subspan(i, 3);
    const glm::vec3 facing = direction_or(face_normal(corners), {0, 0, 0});
    const std::uint32_t lead = choose_lead(corners, facing);
    for (const std::uint32_t point : corners) {
      const std::uint32_t vertex = choose(point, chart_of_[lead], facing).vertex;
      Vertex& added = add_corner(vertex, inflation, coarse);
      if (chart_of_[vertex] != chart_of_[lead]) added.uv = part_.vertices[lead].uv;
    }
  }
  compact(coarse);
  return coarse;
}

// Returns each point's colour, as the area-weighted mean over the original triangles around it.
std::vector<glm::vec4> PartSimplifier::point_colors() const {
  std::vector<glm::vec4> colors(points_.size(), glm::vec4(0));
  std::vector<float> weights(points_.size());
  for (std::size_t i = 0; i < part_.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) -> const Vertex& { return part_.vertices[part_.indices[i + k]]; };
    const std::array points{point_of_[part_.indices[i]], point_of_[part_.indices[i + 1]],
                            point_of_[part_.indices[i + 2]]};
    const glm::vec4 texel =
        texture_ ? sample_texture(*texture_, (corner(0).uv + corner(1).uv + corner(2).uv) / 3.0F) : glm::vec4(1);
    const float weight = std::max(glm::length(face_normal(points)), 1e-30F);
    for (std::size_t k = 0; k < 3; ++k) {
      colors[points[k]] += weight * texel * to_linear(corner(k).color);
      weights[points[k]] += weight;
    }
  }
  for (std::size_t point = 0; point < colors.size(); ++point) colors[point] /= weights[point];
  return colors;
}

ModelPart PartSimplifier::with_baked_vertices(Indices indices) const {
  const float inflation = choose_inflation(indices);
  const std::vector<glm::vec4> colors = point_colors();
  ModelPart coarse;
  for (const std::uint32_t point : indices) {
    Vertex& added = add_corner(wedges_[point].vertices[0], inflation, coarse);
    added = {.position = added.position, .color = to_srgb(colors[point])};
  }
  compact(coarse);
  return coarse;
}

}  // namespace tw::detail
