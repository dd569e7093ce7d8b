// Decides which objects a view draws, and in how much detail.
#pragma once

#include <vector>

#include "scene/scene.hpp"
#include "scene/shot.hpp"

namespace tw::detail {

/// The widest point sprite, in pixels, on a driver that has this many.
inline constexpr int max_sprite_size = 64;

/// A point is dropped whole when its centre leaves the viewport. So objects are drawn through a viewport that is this
/// many pixels larger on every side, and the scissor trims it.
inline constexpr int guard_band = max_sprite_size / 2 + 8;

/// A ball with fewer triangles, for small ellipsoids.
inline constexpr Mesh coarse_ball{7};

using ObjectList = std::vector<std::uint32_t>;

/// Dots in a row: objects that are numbered in turn or, if `listed`, a stretch of `MeshDraws::dots`.
struct DotRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  bool listed = false;
};

/// The objects that have one mesh.
struct MeshDraws {
  std::vector<DotRun> dot_runs;  ///< Those a few pixels wide, in the order of their numbers.
  ObjectList dots;
  ObjectList solid;
  ObjectList mirrored;  ///< Their triangles wind the other way.

  bool empty() const { return dot_runs.empty() && solid.empty() && mirrored.empty(); }
};

/// What one view draws, by object number.
struct DrawList {
  std::vector<MeshDraws> meshes;    ///< By id.
  std::vector<std::uint32_t> used;  ///< The ids that have anything, in order.
  ObjectList sprites;               ///< Spheres that fit in a point sprite, the farthest first.
  ObjectList quads;                 ///< Larger spheres, likewise.

  std::size_t size() const;

  /// Whether it has anything but dots.
  bool writes_depth() const;
};

/// Makes draw lists, and keeps their memory from one to the next.
class Culler {
 public:
  /// What would take a point wider than `max_point_size` pixels is drawn with triangles.
  explicit Culler(float max_point_size) : max_point_size_(std::min<float>(max_point_size, max_sprite_size)) {}

  /// What may touch `region`, which is all or part of a 3D shot. The list is good until the next call.
  const DrawList& cull(const Scene& scene, const Shot& shot, Rect region);

 private:
  class Frustum;

  /// A sphere that is yet to be put in order.
  struct Ball {
    std::uint32_t object;
    std::uint16_t nearness;
    bool large;
  };

  void cull_chunk(const Scene& scene, const SceneChunk& chunk, const Frustum& frustum, const Layers& layers);
  void choose_detail(const Scene& scene, const SceneChunk& chunk, std::size_t row, const Frustum& frustum);
  float max_dot_radius(Mesh mesh) const;
  MeshDraws& draws_of(Mesh mesh);
  void list_balls();

  float max_point_size_;
  DrawList list_;
  std::vector<Ball> balls_;
  std::vector<Ball> spare_balls_;
};

}  // namespace tw::detail
