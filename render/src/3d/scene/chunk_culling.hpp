// Decides which objects of one chunk a view draws, and in how much detail.
#pragma once

#include <vector>

#include "3d/scene/draw_key.hpp"
#include "3d/scene/frustum.hpp"
#include "3d/scene/scene.hpp"

namespace tw::detail {

/// All that culling depends on, besides the objects.
struct CullView {
  Projection projection;
  Rect region;  ///< All of the projection's rectangle, or a part.
  LayerMask layers;
  RenderPass pass = RenderPass::color;
  float max_point_size = max_sprite_size;  ///< Anything wider is drawn with triangles.
  CasterVolume casters{};                  ///< For a shadow map.

  bool operator==(const CullView&) const = default;
};

/// What a view draws of one chunk.
struct ChunkDraws {
  struct Group {
    DrawKey key;
    std::uint32_t first = 0;  ///< In `entries`.
    std::uint32_t count = 0;
  };

  std::vector<Group> groups;  ///< In the order of their keys.
  bool all_dots = false;      ///< If set, one group covers the whole chunk, and has no entries.
  std::size_t objects = 0;

  /// Within a group, entries are in row order. A model with transparent parts is in two groups.
  std::vector<std::uint32_t> entries;
  std::size_t unsorted = 0;   ///< How many of the first entries need no sorting by depth.
  std::vector<float> depths;  ///< The depths of the remaining entries.
};

/// Culls chunks for one view. Several threads may use it at once.
class ChunkCuller {
 public:
  ChunkCuller(const Scene& scene, const CullView& view);

  /// Returns whether the unsorted entries differ from those that `draws` had.
  bool cull(const SceneChunk& chunk, ChunkDraws& draws) const;

 private:
  class Grouper;

  struct Extent {
    glm::vec3 size;
    float reach;
    float depth;
  };

  bool is_all_dots(const SceneChunk& chunk) const;
  void cull_rows(const SceneChunk& chunk, Grouper& grouper) const;
  void cull_row(const SceneChunk& chunk, std::size_t row, Grouper& grouper) const;
  DrawKey select_lod(const SceneChunk& chunk, std::size_t row, const Extent& extent) const;
  float max_dot_radius(Mesh mesh) const;

  const Scene& scene_;
  const CullView& view_;
  Frustum frustum_;
  float max_sprite_radius_;
};

}  // namespace tw::detail
