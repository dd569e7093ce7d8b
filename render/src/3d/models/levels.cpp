#include "3d/models/levels.hpp"

#include <meshoptimizer.h>

#include <glm/geometric.hpp>
#include <numeric>

#include "shared/bounds.hpp"

namespace tw::detail {
namespace {

/// The levels that are tried are for these radii on screen, in pixels.
constexpr std::array radii_on_screen{512.0F, 256.0F, 128.0F, 64.0F, 45.0F, 32.0F, 22.0F,
                                     16.0F,  11.0F,  8.0F,   5.6F,  4.0F,  2.0F};

/// A level is kept if it has at most this share of the triangles of the one before.
constexpr double worthwhile_share = 0.7;
constexpr std::size_t fewest_triangles_to_simplify = 48;

/// The simplifier sees only shape, and would make two triangles of a flat map with all its colours. So triangles are
/// not merged past this many square pixels.
constexpr float triangle_pixels = 12;

/// How many vertices at one position are looked at for a triangle's corner.
constexpr std::size_t max_wedges = 8;

constexpr std::uint32_t unused_vertex = UINT32_MAX;

/// Numbers the vertices that a part uses so that two have one number if `streams` are equal for them. Returns how many
/// numbers that takes.
std::size_t weld(const ModelPart& part, std::span<const meshopt_Stream> streams, std::vector<std::uint32_t>& numbers) {
  numbers.resize(part.vertices.size());
  return meshopt_generateVertexRemapMulti(numbers.data(), part.indices.empty() ? nullptr : part.indices.data(),
                                          part.indices.empty() ? numbers.size() : part.indices.size(), numbers.size(),
                                          streams.data(), streams.size());
}

/// Takes a part with no indices. Merges equal vertices, and orders the rest for the GPU's caches.
void compact(ModelPart& part) {
  if (part.vertices.empty()) return;
  std::vector<meshopt_Stream> streams{{part.vertices.data(), sizeof(Vertex), sizeof(Vertex)}};
  if (!part.weights.empty()) streams.push_back({part.weights.data(), sizeof(JointWeights), sizeof(JointWeights)});
  const std::size_t corners = part.vertices.size();
  std::vector<std::uint32_t> indices;
  const std::size_t count = weld(part, streams, indices);
  part.indices = std::move(indices);
  const auto merge = [&]<class T>(std::vector<T>& values) {
    if (values.empty()) return;
    meshopt_remapVertexBuffer(values.data(), values.data(), corners, sizeof(T), part.indices.data());
    values.resize(count);
    values.shrink_to_fit();
  };
  merge(part.vertices);
  merge(part.weights);
  meshopt_optimizeVertexCache(part.indices.data(), part.indices.data(), corners, count);
}

/// Simplifies one part step by step. Hard edges and seams in a texture would stop the simplifier early, so it works on
/// points, each of which stands for all the vertices at one position. Each triangle that is left then chooses among
/// those.
class PartSimplifier {
 public:
  explicit PartSimplifier(const ModelPart& part) : part_(part) {
    const std::size_t count = part.vertices.size();
    std::vector<meshopt_Stream> streams{{&part.vertices[0].position, sizeof(glm::vec3), sizeof(Vertex)}};
    std::vector<std::uint32_t> point_of;
    points_.resize(weld(part, streams, point_of));
    for (const std::uint32_t vertex : part.indices) indices_.push_back(point_of[vertex]);

    wedges_.resize(points_.size());
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
      if (point_of[vertex] == unused_vertex) continue;
      points_[point_of[vertex]] = part.vertices[vertex].position;
      Wedges& wedges = wedges_[point_of[vertex]];
      if (wedges.count < max_wedges) wedges.vertices[wedges.count++] = vertex;
    }
    if (part.texture) streams.push_back({&part.vertices[0].uv, sizeof(glm::vec2), sizeof(Vertex)});
    find_charts(streams);
    extent_ = meshopt_simplifyScale(&points_[0].x, points_.size(), sizeof(glm::vec3));
  }

  std::size_t triangles() const { return indices_.size() / 3; }

  /// The sum of the triangles' areas, and that of their squares.
  glm::dvec2 areas() const {
    glm::dvec2 sums(0);
    for (std::size_t i = 0; i < indices_.size(); i += 3) {
      const double area = glm::length(glm::dvec3(face_normal(i))) / 2;
      sums += glm::dvec2(area, area * area);
    }
    return sums;
  }

  /// Goes on for a view in which a pixel is `pixel` long.
  void step(float pixel, bool keep_borders) {
    const double wanted = areas().x / (triangle_pixels * pixel * pixel);
    if (!(extent_ > 0 && wanted < static_cast<double>(triangles()))) return;
    indices_.resize(meshopt_simplify(indices_.data(), indices_.data(), indices_.size(), &points_[0].x, points_.size(),
                                     sizeof(glm::vec3), 3 * static_cast<std::size_t>(wanted), pixel / extent_,
                                     keep_borders ? meshopt_SimplifyLockBorder : 0, nullptr));
  }

  ModelPart result() const {
    ModelPart coarse;
    for (std::size_t i = 0; i < indices_.size(); i += 3) add_triangle(i, coarse);
    compact(coarse);
    return coarse;
  }

 private:
  struct Wedges {
    std::array<std::uint32_t, max_wedges> vertices{};
    std::size_t count = 0;

    std::span<const std::uint32_t> all() const { return std::span(vertices).first(count); }
  };

  /// A chart is a patch of triangles over which the texture runs without a seam.
  void find_charts(std::span<const meshopt_Stream> streams) {
    std::vector<std::uint32_t> leaders(weld(part_, streams, chart_of_));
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

  glm::vec3 face_normal(std::size_t first) const {
    const glm::vec3 corner = points_[indices_[first]];
    return glm::cross(points_[indices_[first + 1]] - corner, points_[indices_[first + 2]] - corner);
  }

  struct Choice {
    float score = -1;
    std::uint32_t vertex = 0;
  };

  /// The vertex at `point` that suits a face best: one in `chart` if there is any, and of those the one that is most
  /// nearly parallel.
  Choice choose(std::uint32_t point, std::uint32_t chart, glm::vec3 facing) const {
    Choice best{.vertex = wedges_[point].vertices[0]};
    for (const std::uint32_t vertex : wedges_[point].all()) {
      const float score = (chart_of_[vertex] == chart ? 4.0F : 1.0F) + glm::dot(part_.vertices[vertex].normal, facing);
      if (score > best.score) best = {score, vertex};
    }
    return best;
  }

  // All three corners take their texture from one chart, or the triangle would smear whatever lies between two.
  void add_triangle(std::size_t first, ModelPart& coarse) const {
    const std::span<const std::uint32_t> corners = std::span(indices_).subspan(first, 3);
    const glm::vec3 facing = direction_or(face_normal(first), {0, 0, 0});
    Choice lead{.vertex = wedges_[corners[0]].vertices[0]};
    for (const std::uint32_t point : corners) {
      for (const std::uint32_t vertex : wedges_[point].all()) {
        float score = 0;
        for (const std::uint32_t corner : corners) score += choose(corner, chart_of_[vertex], facing).score;
        if (score > lead.score) lead = {score, vertex};
      }
    }
    for (const std::uint32_t point : corners) {
      const std::uint32_t vertex = choose(point, chart_of_[lead.vertex], facing).vertex;
      Vertex& added = coarse.vertices.emplace_back(part_.vertices[vertex]);
      if (chart_of_[vertex] != chart_of_[lead.vertex]) added.uv = part_.vertices[lead.vertex].uv;
      if (!part_.weights.empty()) coarse.weights.push_back(part_.weights[vertex]);
    }
  }

  const ModelPart& part_;
  std::vector<glm::vec3> points_;
  std::vector<Wedges> wedges_;           // By point.
  std::vector<std::uint32_t> chart_of_;  // By vertex.
  std::vector<std::uint32_t> indices_;   // Of points.
  float extent_ = 0;
};

struct LevelMeasure {
  std::size_t triangles = 0;
  double typical_area = 0;  ///< Of the triangle under a random point of the surface.
};

LevelMeasure measure_level(std::span<const PartSimplifier> parts) {
  std::size_t triangles = 0;
  glm::dvec2 areas(0);
  for (const PartSimplifier& part : parts) {
    triangles += part.triangles();
    areas += part.areas();
  }
  return {triangles, areas.x > 0 ? areas.y / areas.x : 0};
}

}  // namespace

std::vector<CoarseLevel> simplify(std::span<const ModelPart> parts, float radius, bool keep_borders) {
  std::size_t triangles = 0;
  for (const ModelPart& part : parts) triangles += part.indices.size() / 3;
  if (triangles < fewest_triangles_to_simplify || !std::isnormal(radius * radius)) return {};

  std::vector<PartSimplifier> simplifiers(parts.begin(), parts.end());
  const double whole_area = measure_level(simplifiers).typical_area;
  std::vector<CoarseLevel> levels;
  for (const float pixels : radii_on_screen) {
    for (PartSimplifier& simplifier : simplifiers) simplifier.step(radius / pixels, keep_borders);
    const LevelMeasure now = measure_level(simplifiers);
    if (now.triangles == 0) break;
    if (static_cast<double>(now.triangles) > worthwhile_share * static_cast<double>(triangles)) continue;
    triangles = now.triangles;

    // Flat stretches merge first, so some triangles may be far larger than the mean that was aimed at.
    const double for_area = std::sqrt(std::max(now.typical_area - whole_area, 0.0) / (2 * triangle_pixels));
    const float finer = levels.empty() ? 0 : levels.back().error;
    CoarseLevel& level = levels.emplace_back();
    level.error = std::max({radius / pixels, static_cast<float>(for_area), finer});
    for (const PartSimplifier& simplifier : simplifiers) level.parts.push_back(simplifier.result());
  }
  return levels;
}

}  // namespace tw::detail
