#include "scene/culling.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace tw::detail {
namespace {

// Radii on screen, in pixels.
constexpr float max_sphere_dot = 2.5F;
constexpr float max_mesh_dot = 1.5F;
constexpr float max_coarse_ball = 24;

/// A dot's soft edge reaches this many pixels past its object.
constexpr int dot_fringe = 2;

bool has_one_mesh(const SceneChunk& chunk) {
  const std::span<const Mesh> meshes = chunk.meshes;
  return meshes.size() < 2 || std::memcmp(meshes.data(), &meshes[1], meshes.size_bytes() - sizeof(Mesh)) == 0;
}

void append_run(std::vector<DotRun>& runs, DotRun run) {
  if (!runs.empty() && runs.back().listed == run.listed && runs.back().first + runs.back().count == run.first) {
    runs.back().count += run.count;
  } else {
    runs.push_back(run);
  }
}

/// Falls as `depth` grows, in steps of 0.4%: the bits of a positive float are in the order of its value.
std::uint16_t nearness_of(float depth) {
  return static_cast<std::uint16_t>(~std::bit_cast<std::uint32_t>(std::max(depth, 0.0F)) >> 15);
}

}  // namespace

/// The space that a region of a view shows.
class Culler::Frustum {
 public:
  Frustum(const Optics& optics, Rect region, float max_point_size) : optics_(optics) {
    const glm::mat4 to_world = glm::transpose(optics.to_eye);
    const glm::vec2 offset = (region.middle() - optics.rect.middle()) * glm::vec2(1, -1);
    const glm::vec2 half = region.grown(dot_fringe).half_size();
    const auto side = [&](glm::vec2 inward) {
      const float edge = (glm::dot(glm::abs(inward), half) - glm::dot(inward, offset)) / optics.focal;
      return to_world * (optics.perspective ? glm::normalize(glm::vec4(inward, -edge, 0)) : glm::vec4(inward, 0, edge));
    };
    sides_ = glm::transpose(glm::mat4(side({1, 0}), side({-1, 0}), side({0, 1}), side({0, -1})));
    ahead_ = to_world * glm::vec4(0, 0, -1, 0);

    // Perspective stretches an outline towards the edges, and swells one that is close.
    const float slope = optics.perspective ? largest_of({optics.rect.half_size(), 0}) / optics.focal : 0;
    max_sprite_radius_ = std::min(0.44F * max_point_size, max_point_size / 2 - 1) / (1 + slope * slope);
    if (optics.perspective) max_sprite_radius_ = std::min(max_sprite_radius_, optics.focal / 10);
  }

  const Optics& optics() const { return optics_; }
  float max_sprite_radius() const { return max_sprite_radius_; }

  float depth(glm::vec3 point) const { return glm::dot(glm::vec3(ahead_), point) + ahead_.w; }
  float least_depth(const Bounds& box) const {
    return depth(box.center()) - glm::dot(glm::abs(glm::vec3(ahead_)), box.half_size());
  }

  /// How far `point` is inside the closest side: negative outside.
  float clearance(glm::vec3 point) const { return least(distances(point)); }

  /// No point of `box` has a clearance below the first or above the second.
  std::pair<float, float> clearances(const Bounds& box) const {
    const glm::vec3 half = box.half_size();
    const glm::vec4 spread = glm::abs(sides_[0]) * half.x + glm::abs(sides_[1]) * half.y + glm::abs(sides_[2]) * half.z;
    return {least(distances(box.center()) - spread), least(distances(box.center()) + spread)};
  }

 private:
  static float least(glm::vec4 v) { return std::min({v.x, v.y, v.z, v.w}); }
  glm::vec4 distances(glm::vec3 p) const { return sides_[0] * p.x + sides_[1] * p.y + sides_[2] * p.z + sides_[3]; }

  Optics optics_;
  glm::mat4 sides_{};  // A plane to a row, so that one vector operation serves all four.
  glm::vec4 ahead_{};
  float max_sprite_radius_;
};

std::size_t DrawList::size() const {
  std::size_t count = sprites.size() + quads.size();
  for (const std::uint32_t id : used) {
    const MeshDraws& draws = meshes[id];
    count += draws.solid.size() + draws.mirrored.size();
    for (const DotRun& run : draws.dot_runs) count += run.count;
  }
  return count;
}

bool DrawList::writes_depth() const {
  const auto has_triangles = [this](std::uint32_t id) {
    return !meshes[id].solid.empty() || !meshes[id].mirrored.empty();
  };
  return !sprites.empty() || !quads.empty() || std::ranges::any_of(used, has_triangles);
}

const DrawList& Culler::cull(const Scene& scene, const Shot& shot, Rect region) {
  list_.meshes.resize(scene.mesh_radii.size());
  for (const std::uint32_t id : list_.used) {
    MeshDraws& draws = list_.meshes[id];
    draws.dot_runs.clear();
    draws.dots.clear();
    draws.solid.clear();
    draws.mirrored.clear();
  }
  list_.used.clear();
  balls_.clear();

  const Frustum frustum(shot.optics, region, max_point_size_);
  for (const SceneChunk& chunk : scene.chunks) cull_chunk(scene, chunk, frustum, shot.layers);
  std::ranges::sort(list_.used);
  list_balls();
  return list_;
}

float Culler::max_dot_radius(Mesh mesh) const {
  const float usual = mesh == Mesh::ball ? max_sphere_dot : max_mesh_dot;
  return 2 * usual + 1 <= max_point_size_ ? usual : 0;
}

MeshDraws& Culler::draws_of(Mesh mesh) {
  if (list_.meshes[mesh.id].empty()) list_.used.push_back(mesh.id);
  return list_.meshes[mesh.id];
}

void Culler::cull_chunk(const Scene& scene, const SceneChunk& chunk, const Frustum& frustum, const Layers& layers) {
  if (chunk.layers.empty() && !layers.contains(Layer{}.order)) return;
  const auto is_shown = [&](const Layer& layer) { return layers.contains(layer.order); };
  const bool all_shown = layers == Layers() || std::ranges::all_of(chunk.layers, is_shown);
  const bool one_mesh = has_one_mesh(chunk);
  const Mesh mesh = chunk.mesh_of(0);
  const float reach = chunk.largest_size * (one_mesh ? scene.radius_of(mesh) : scene.largest_mesh_radius);
  const auto [least_clearance, most_clearance] = frustum.clearances(chunk.centers);
  if (!(reach > 0) || most_clearance < -reach) return;

  // The usual case for a crowd seen from afar: the chunk's bounds settle it, and no object is looked at.
  // GL clips the few that are out of view.
  const auto rows = static_cast<std::uint32_t>(chunk.entities.size());
  const float depth = frustum.least_depth(chunk.centers);
  const bool mostly_in_view = least_clearance >= -most_clearance / 4;
  if (one_mesh && all_shown && mostly_in_view && depth > frustum.optics().near_plane &&
      reach * frustum.optics().pixels_per_unit(depth) <= max_dot_radius(mesh)) {
    append_run(draws_of(mesh).dot_runs, {chunk.first_object, rows, false});
    return;
  }

  // Sifted without a branch, as which rows pass cannot be predicted.
  std::array<std::uint16_t, Batch::rows_per_chunk> close;  // NOLINT(*-member-init): only what is written is read
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < rows; ++row) {
    close[count] = static_cast<std::uint16_t>(row);
    count += frustum.clearance(chunk.position_of(row, scene.alpha)) >= -reach ? 1 : 0;
  }
  for (const std::uint16_t row : std::span(close).first(count)) {
    if (all_shown || is_shown(chunk.layers[row])) choose_detail(scene, chunk, row, frustum);
  }
}

void Culler::choose_detail(const Scene& scene, const SceneChunk& chunk, std::size_t row, const Frustum& frustum) {
  const Optics& optics = frustum.optics();
  const glm::vec3 position = chunk.position_of(row, scene.alpha);
  const glm::vec3 size = chunk.size_of(row, scene.alpha);
  Mesh mesh = chunk.mesh_of(row);
  const float radius = scene.radius_of(mesh) * largest_of(size);
  const float depth = frustum.depth(position);
  const bool seen = radius > 0 && std::isfinite(radius + depth) && depth + radius > optics.near_plane &&
                    frustum.clearance(position) >= -radius;
  if (!seen) return;

  const auto object = static_cast<std::uint32_t>(chunk.first_object + row);
  const bool cut_by_near_plane = depth - radius < optics.near_plane;
  const float pixels = cut_by_near_plane ? std::numeric_limits<float>::max() : radius * optics.pixels_per_unit(depth);
  if (pixels <= max_dot_radius(mesh)) {
    MeshDraws& draws = draws_of(mesh);
    append_run(draws.dot_runs, {static_cast<std::uint32_t>(draws.dots.size()), 1, true});
    draws.dots.push_back(object);
  } else if (mesh == Mesh::ball && glm::abs(size) == glm::vec3(std::abs(size.x))) {
    balls_.push_back({object, nearness_of(depth), pixels > frustum.max_sprite_radius()});
  } else {
    if (mesh == Mesh::ball && pixels <= max_coarse_ball) mesh = coarse_ball;
    MeshDraws& draws = draws_of(mesh);
    (size.x * size.y * size.z < 0 ? draws.mirrored : draws.solid).push_back(object);
  }
}

// A sphere's smooth edge is blended with what is behind it, so that has to be drawn first. Depth does the hiding, and
// so a rough order will do: a radix sort on 16 bits.
void Culler::list_balls() {
  spare_balls_.resize(balls_.size());
  for (const int shift : {0, 8}) {
    const auto digit = [shift](const Ball& ball) { return (ball.nearness >> shift) & 0xFF; };
    std::array<std::uint32_t, 256> starts{};
    for (const Ball& ball : balls_) ++starts[digit(ball)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Ball& ball : balls_) spare_balls_[starts[digit(ball)]++] = ball;
    balls_.swap(spare_balls_);
  }
  list_.sprites.clear();
  list_.quads.clear();
  for (const Ball& ball : balls_) (ball.large ? list_.quads : list_.sprites).push_back(ball.object);
}

}  // namespace tw::detail
