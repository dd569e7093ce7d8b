#include "3d/scene/chunk_culling.hpp"

#include <array>
#include <numeric>

#include <tickwork/runtime/detail/compiler.hpp>

#include "3d/models/shapes.hpp"

namespace tw::detail {
namespace {

using Phase = DrawKey::Phase;

// Radii on screen, in pixels.
constexpr float max_sphere_dot = 2.5F;
constexpr float max_mesh_dot = 1.5F;
constexpr float max_coarse_ball = 24;

/// Perspective stretches an outline towards the edges, and swells one that is close.
float max_sprite_radius(const CullView& view) {
  const Projection& projection = view.projection;
  const float upright = std::min(0.44F * view.max_point_size, view.max_point_size / 2 - 1);
  if (!projection.perspective) return upright;
  const float slope = largest_of({projection.rect.half_size(), 0}) / projection.focal;
  return std::min(upright / (1 + slope * slope), projection.focal / 10);
}

/// The hash does not depend on the order of the names.
std::uint64_t hash_of(const HiddenParts& hidden) {
  std::uint64_t sum = 0;
  for (const NameHash name : hidden.names)
    sum += std::uint64_t{name.value} * name.value * 0x9E37'79B9'7F4A'7C15 + name.value;
  return sum;
}

/// A dot stands still at the object's position, so one that a clip may take far from there counts as larger.
float extent_for_dot(float radius, float reach) { return std::max(radius, reach / 4); }

}  // namespace

/// Groups a chunk's entries by key. Each thread keeps one grouper, to reuse its memory.
class ChunkCuller::Grouper {
 public:
  void start() {
    groups_.clear();
    added_.clear();
    objects = 0;
  }

  void add(const DrawKey& key, std::uint32_t entry, float depth) {
    if (groups_.empty() || groups_[last_].key != key) last_ = find(key);
    ++groups_[last_].count;
    added_.push_back({entry, depth, last_});
  }

  bool finish(ChunkDraws& draws) {
    draws.groups.clear();
    std::uint32_t total = 0;
    std::size_t unsorted = 0;
    for (const std::uint32_t index : std::span(order_).first(groups_.size())) {
      ChunkDraws::Group& group = groups_[index];
      group.first = std::exchange(total, total + group.count);
      if (!group.key.is_sorted()) unsorted = total;
      draws.groups.push_back(group);
    }

    bool changed = std::exchange(draws.unsorted, unsorted) != unsorted;
    draws.objects = objects;
    draws.entries.resize(total);
    draws.depths.resize(total - unsorted);
    for (const auto& [entry, depth, group] : added_) {
      const std::uint32_t place = groups_[group].first++;
      if (place >= unsorted) draws.depths[place - unsorted] = depth;
      changed = (std::exchange(draws.entries[place], entry) != entry && place < unsorted) || changed;
    }
    return changed;
  }

  std::size_t objects = 0;

 private:
  struct Added {
    std::uint32_t entry;
    float depth;
    std::uint32_t group;
  };

  std::uint32_t find(const DrawKey& key) {
    order_.resize(groups_.size());
    const auto place = std::ranges::lower_bound(order_, key, {}, [this](std::uint32_t i) { return groups_[i].key; });
    if (place != order_.end() && groups_[*place].key == key) return *place;
    groups_.push_back({key});
    return *order_.insert(place, static_cast<std::uint32_t>(groups_.size() - 1));
  }

  std::vector<ChunkDraws::Group> groups_;
  std::vector<std::uint32_t> order_;  // Of the groups, by key.
  std::vector<Added> added_;
  std::uint32_t last_ = 0;
};

ChunkCuller::ChunkCuller(const Scene& scene, const CullView& view)
    : scene_(scene), view_(view), frustum_(view.projection, view.region), max_sprite_radius_(max_sprite_radius(view)) {}

bool ChunkCuller::cull(const SceneChunk& chunk, ChunkDraws& draws) const {
  auto& grouper = per_thread<Grouper>();
  grouper.start();
  const bool layer_shown = !chunk.layers.empty() || view_.layers.contains(Layer{}.order);
  const bool shown = layer_shown && frustum_.may_show(chunk.centers, chunk.reach);
  draws.all_dots = shown && is_all_dots(chunk);
  if (shown && !draws.all_dots) cull_rows(chunk, grouper);
  const bool changed = grouper.finish(draws);
  if (draws.all_dots) {
    draws.objects = chunk.entities.size();
    draws.groups.push_back(
        {{Phase::dots, DrawKey::Shape::dot, chunk.mesh_of(0).id}, 0, static_cast<std::uint32_t>(draws.objects)});
  }
  return changed;
}

float ChunkCuller::max_dot_radius(Mesh mesh) const {
  const float usual = mesh == Mesh::ball ? max_sphere_dot : max_mesh_dot;
  return 2 * usual + 1 <= view_.max_point_size ? usual : 0;
}

// The fast path for a distant crowd: the chunk's bounds show that every object is a dot, so no row is visited. OpenGL
// clips the few that are out of view.
bool ChunkCuller::is_all_dots(const SceneChunk& chunk) const {
  const auto [least_clearance, most_clearance] = frustum_.clearances(chunk.centers);
  const float depth = frustum_.depths(chunk.centers).first;
  const auto is_shown = [&](const Layer& layer) { return view_.layers.contains(layer.order); };
  return chunk.has_one_mesh && chunk.materials.empty() && least_clearance >= -most_clearance / 4 &&
         depth > view_.projection.least_depth() &&
         chunk.reach * view_.projection.pixels_per_unit(depth) <= max_dot_radius(chunk.mesh_of(0)) &&
         (view_.layers == LayerMask() || std::ranges::all_of(chunk.layers, is_shown));
}

void ChunkCuller::cull_rows(const SceneChunk& chunk, Grouper& grouper) const {
  // The rows are filtered without a branch, because which of them pass cannot be predicted.
  std::array<std::uint16_t, Batch::rows_per_chunk> close;  // NOLINT(*-member-init): only what is written is read
  std::size_t count = 0;
  for (std::size_t row = 0; row < chunk.entities.size(); ++row) {
    close[count] = static_cast<std::uint16_t>(row);
    count += frustum_.clearance(chunk.position_of(row, scene_.alpha)) >= -chunk.reach ? 1 : 0;
  }
  for (const std::uint16_t row : std::span(close).first(count)) {
    if (chunk.layers.empty() || view_.layers.contains(chunk.layers[row].order)) cull_row(chunk, row, grouper);
  }
}

void ChunkCuller::cull_row(const SceneChunk& chunk, std::size_t row, Grouper& grouper) const {
  const Material material = chunk.materials.empty() ? Material{} : chunk.materials[row];
  const bool blended = material.blending != Blending::opaque;
  const bool for_shadow = view_.pass == RenderPass::shadow_map;
  if (for_shadow && (blended || !material.casts_shadow)) return;

  const MeshInfo& info = scene_.meshes[chunk.mesh_of(row)];
  const glm::vec3 position = chunk.position_of(row, scene_.alpha);
  const glm::vec3 size = chunk.size_of(row, scene_.alpha);
  const float reach = (chunk.playbacks ? info.reach : info.radius) * largest_of(size);
  const float depth = frustum_.depth(position);
  const bool seen = reach > 0 && std::isfinite(reach + depth) && depth + reach > view_.projection.least_depth() &&
                    frustum_.clearance(position) >= -reach;
  if (!seen || (for_shadow && !view_.casters.touches(position, reach))) return;

  ++grouper.objects;
  const auto entry = static_cast<std::uint32_t>(chunk.first_object + row) | style_of(material) << style_shift;
  DrawKey key = select_lod(chunk, row, {size, reach, depth});
  const bool is_mesh = key.shape == DrawKey::Shape::mesh;
  key.all_blended = blended && is_mesh;
  if (key.phase == Phase::dots || (!blended && info.has_opaque_parts)) grouper.add(key, entry, depth);
  if (key.phase == Phase::dots || for_shadow || !(blended || info.has_blended_parts)) return;
  key.phase = Phase::transparent;
  grouper.add(key, entry, depth);
}

// Returns the key that the object would have if it were opaque.
DrawKey ChunkCuller::select_lod(const SceneChunk& chunk, std::size_t row, const Extent& extent) const {
  const auto& [size, reach, depth] = extent;
  const Projection& projection = view_.projection;
  const Mesh mesh = chunk.mesh_of(row);
  const MeshInfo& info = scene_.meshes[mesh];
  const float scale = largest_of(size);
  const bool cut_by_near_plane = depth - reach < projection.least_depth();
  const float pixels = cut_by_near_plane
                           ? std::numeric_limits<float>::max()
                           : extent_for_dot(info.radius * scale, reach) * projection.pixels_per_unit(depth);
  if (pixels <= max_dot_radius(mesh)) return {Phase::dots, DrawKey::Shape::dot, mesh.id};
  if (mesh == Mesh::ball && glm::abs(size) == glm::vec3(std::abs(size.x)))
    return {Phase::balls, pixels > max_sprite_radius_ ? DrawKey::Shape::quad : DrawKey::Shape::sprite};

  const Mesh drawn = mesh == Mesh::ball && pixels <= max_coarse_ball ? coarse_ball : mesh;
  const bool skinned = info.is_skinned(static_cast<bool>(chunk.playbacks));
  const float growth = skinned ? info.growth : 1;
  const float pixel = cut_by_near_plane ? 0 : 1 / (projection.pixels_per_unit(depth - reach) * scale * growth);
  return {.mesh = drawn.id,
          .mirrored = size.x * size.y * size.z < 0,
          .skinned = skinned,
          .level = scene_.meshes[drawn].lod_for(pixel),
          .hidden = chunk.hidden_parts.empty() ? 0 : hash_of(chunk.hidden_parts[row])};
}

}  // namespace tw::detail
