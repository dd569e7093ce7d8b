#include "3d/scene/scene_builder.hpp"

namespace tw::detail {
namespace {

template <class T>
Bounds bounds_of(std::span<const T> rows) {
  Bounds bounds;
  for (const T& row : rows) {
    if constexpr (std::is_base_of_v<glm::vec3, T>) bounds.add(row);
    if constexpr (std::is_same_v<T, Box>) bounds.add(row.size);
    if constexpr (std::is_same_v<T, Sphere>) bounds.add(glm::vec3(2 * row.radius));
  }
  return bounds;
}

void read_columns(const Batch& batch, std::size_t index, SceneChunk& chunk) {
  chunk.entities = batch.column<Entity>(index).to;
  chunk.positions = batch.column<Position>(index);
  chunk.rotations = batch.column<Rotation>(index);
  chunk.scales = batch.column<Scale>(index);
  chunk.colors = batch.column<Color>(index);
  chunk.meshes = batch.column<Mesh>(index);
  chunk.boxes = chunk.meshes ? Column<Box>{} : batch.column<Box>(index);
  chunk.spheres = chunk.meshes || chunk.boxes ? Column<Sphere>{} : batch.column<Sphere>(index);
  chunk.layers = batch.column<Layer>(index).to;
  chunk.materials = batch.column<Material>(index).to;
  chunk.hidden_parts = batch.column<HiddenParts>(index).to;
}

}  // namespace

template <class T>
Bounds SceneBuilder::BoundsCache::of(const Column<T>& column) {
  const auto find = [this](std::span<const T> rows, std::uint64_t version) {
    for (const Entry& entry : entries_) {
      if (entry.version == version && entry.rows == rows.size()) return entry;
    }
    return Entry{version, rows.size(), bounds_of(rows)};
  };
  const Entry from = find(column.from, column.from_version);
  entries_ = {from, column.to_version == from.version ? from : find(column.to, column.to_version)};
  Bounds both = from.bounds;
  both.add(entries_[1].bounds);
  return both;
}

const Scene& SceneBuilder::build(const Frame& frame, MeshTable meshes) {
  const bool same_frame = frame.snapshot == frame_.snapshot && frame.alpha == frame_.alpha;
  if (same_frame && meshes.version == scene_.meshes.version && !scene_.meshes.infos.empty()) return scene_;
  frame_ = frame;
  const PlaybackClock clock_before = std::exchange(clock_, PlaybackClock::of(frame));
  scene_.meshes = meshes;
  scene_.alpha = std::fmin(std::fmax(frame.alpha, 0.0F), 1.0F);
  scene_.clock = clock_.seconds;

  const std::span<const Batch> batches = frame.snapshot ? frame.snapshot->batches() : std::span<const Batch>();
  shown_.clear();
  changed_.clear();
  states_.resize(batches.size());
  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    states_[batch].resize(has_3d_objects(batches[batch]) ? batches[batch].chunk_count() : 0);
    std::size_t index = 0;
    for (ChunkState& state : states_[batch]) {
      if (update_chunk(batches[batch], index++, state)) changed_.push_back(&state);
      shown_.push_back(&state);
    }
  }
  workers_.for_each(changed_.size(), [this](std::size_t i) {
    record_playbacks(*changed_[i]);
    measure(*changed_[i]);
  });

  const bool plays = std::ranges::any_of(shown_, &ChunkState::plays);
  if (!changed_.empty() || shown_.size() != chunks_.size() || (plays && clock_ != clock_before)) ++scene_.version;
  chunks_.clear();
  for (ChunkState* state : shown_) {
    state->chunk.first_object = static_cast<std::uint32_t>(chunks_.size() * Batch::rows_per_chunk);
    chunks_.push_back(state->chunk);
  }
  scene_.chunks = chunks_;
  scene_.has_materials = std::ranges::any_of(chunks_, [](const SceneChunk& chunk) { return !chunk.materials.empty(); });
  return scene_;
}

// Returns whether it has changed.
bool SceneBuilder::update_chunk(const Batch& batch, std::size_t index, ChunkState& state) {
  SceneChunk& chunk = state.chunk;
  read_columns(batch, index, chunk);
  state.stamp.add<Entity, Position, Rotation, Scale, Color, Parent, Layer, Mesh, Box, Sphere, Material, HiddenParts,
                  Animation>(batch, index);
  bool changed = state.stamp.changed(scene_.alpha);
  changed = plan_playbacks(batch, index, state) || changed;
  changed = std::exchange(state.meshes_version, scene_.meshes.version) != scene_.meshes.version || changed;
  if (batch.has<Parent>()) {
    if (!state.children) state.children = std::make_unique<Children>();
    changed = place_children(batch, index, *state.children) || changed;
    chunk.positions = state.children->positions.column();
    chunk.rotations = state.children->rotations.column();
    chunk.scales = state.children->scales.column();
  }
  if (changed) chunk.version = new_version();
  return changed;
}

// Computes the children's world poses, and returns whether any has moved. A column that comes out the same keeps its
// version, and so is not uploaded again.
bool SceneBuilder::place_children(const Batch& batch, std::size_t index, Children& children) {
  children.locals.add<Position, Rotation, Scale>(batch, index);
  const bool moved_locally = children.locals.changed(scene_.alpha);
  if (!children.ancestors.changed(*frame_.snapshot, batch, index, scene_.alpha, locator_) && !moved_locally)
    return false;

  const std::size_t rows = batch.chunk_size(index);
  const std::uint64_t before = last_version_;
  const auto set = [&]<class T>(Derived<T>& derived, std::size_t row, const T& value) {
    if (derived.rows.size() == rows && derived.rows[row] == value) return;
    derived.rows.resize(rows);
    derived.rows[row] = value;
    if (derived.version <= before) derived.version = new_version();
  };
  for (std::size_t row = 0; row < rows; ++row) {
    const Pose pose = locator_.pose(*frame_.snapshot, Place{&batch, index, row}, scene_.alpha);
    set(children.positions, row, pose.position);
    set(children.rotations, row, pose.rotation);
    set(children.scales, row, pose.scale);
  }
  children_placed_ += rows;
  return last_version_ != before;
}

// Returns whether the chunk's playback records must be rebuilt.
bool SceneBuilder::plan_playbacks(const Batch& batch, std::size_t index, ChunkState& state) {
  const Column<Animation> animations = state.chunk.meshes ? batch.column<Animation>(index) : Column<Animation>{};
  if (!animations) {
    state.chunk.playbacks = {};
    state.plays = false;
    state.playbacks.version = 0;
    return false;
  }
  state.animation_stamp.add<Animation, Mesh>(batch, index);
  const bool stale = state.animation_stamp.changed(0) || state.playbacks.version == 0 || state.epoch != clock_.epoch ||
                     state.meshes_version != scene_.meshes.version;
  if (stale) {
    state.epoch = clock_.epoch;
    state.unrecorded = animations.to;
    state.playbacks.rows.resize(animations.to.size());
    state.playbacks.version = new_version();
  }
  state.chunk.playbacks = state.playbacks.column();
  return stale;
}

void SceneBuilder::record_playbacks(ChunkState& state) const {
  const std::span<const Animation> animations = std::exchange(state.unrecorded, {});
  if (!animations.empty()) state.plays = false;
  for (std::size_t row = 0; row < animations.size(); ++row) {
    const PlaybackRecord record =
        record_playback(animations[row], scene_.meshes[state.chunk.mesh_of(row)], state.epoch);
    state.playbacks.rows[row] = record;
    state.plays = state.plays || record.current.number > 0 || record.previous.number > 0;
  }
}

void SceneBuilder::measure(ChunkState& state) const {
  SceneChunk& chunk = state.chunk;
  const auto reach_of = [&](Mesh mesh) {
    return chunk.playbacks ? scene_.meshes[mesh].reach : scene_.meshes[mesh].radius;
  };
  chunk.centers = state.centers.of(chunk.positions);
  chunk.reach = reach_of(chunk.mesh_of(0));
  chunk.has_one_mesh = true;
  for (const Mesh mesh : chunk.meshes.to) {
    if (mesh == chunk.meshes.to[0]) continue;
    chunk.has_one_mesh = false;
    chunk.reach = std::max(chunk.reach, reach_of(mesh));
  }
  if (chunk.boxes) chunk.reach *= largest_of(state.shapes.of(chunk.boxes).reach());
  if (chunk.spheres) chunk.reach *= largest_of(state.shapes.of(chunk.spheres).reach());
  if (chunk.scales) chunk.reach *= largest_of(state.scales.of(chunk.scales).reach());
}

}  // namespace tw::detail
