#include "draw/object_store.hpp"

namespace tw::detail {
namespace {

/// Uploads both ticks of `column`, notes where they are, and returns the bounds of the two.
template <class T>
Bounds place_both(ColumnBuffer& buffer, const Column<T>& column, GLint& from_texel, GLint& to_texel) {
  ColumnBuffer::Resident from = buffer.place(column.from, column.from_version);
  const bool same = column.from.data() == column.to.data();
  const ColumnBuffer::Resident to = same ? from : buffer.place(column.to, column.to_version);
  from_texel = from.first_texel;
  to_texel = to.first_texel;
  from.bounds.add(to.bounds);
  return from.bounds;
}

/// A column with no version, whose rows are blended already.
template <class T>
Column<T> settled_column(const std::array<T, Batch::rows_per_chunk>& values, std::size_t rows) {
  return {std::span(values).first(rows), std::span(values).first(rows)};
}

}  // namespace

ObjectStore::ObjectStore(const Gl& gl)
    : gl_(gl),
      vectors_(gl, GL_RGB32F, Scale{}),
      rotations_(gl, GL_RGBA32F, Rotation{}),
      colors_(gl, GL_RGBA8, Color{}),
      radii_(gl, GL_R32F, Sphere{0.5F}) {}

std::span<const SceneChunk> ObjectStore::load(const Frame& frame) {
  for (ColumnBuffer* buffer : {&vectors_, &rotations_, &colors_, &radii_}) buffer->end_frame();
  chunks_.clear();
  records_.clear();
  world_poses_used_ = 0;
  if (!frame.snapshot) return {};
  for (const Batch& batch : frame.snapshot->batches()) {
    if (!has_solids(batch)) continue;
    for (std::size_t index = 0; index < batch.chunk_count(); ++index) load_chunk(frame, batch, index);
  }
  gl_.BindBuffer(GL_TEXTURE_BUFFER, record_buffer_);
  gl_.stream<ChunkRecord>(GL_TEXTURE_BUFFER, records_);
  gl_.BindTexture(GL_TEXTURE_BUFFER, record_texture_);
  gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32I, record_buffer_);
  return chunks_;
}

void ObjectStore::load_chunk(const Frame& frame, const Batch& batch, std::size_t index) {
  SceneChunk chunk{.entities = batch.column<Entity>(index).to,
                   .positions = batch.column<Position>(index),
                   .scales = batch.column<Scale>(index),
                   .layers = batch.column<Layer>(index).to,
                   .first_object = static_cast<std::uint32_t>(chunks_.size() * Batch::rows_per_chunk)};
  Column<Rotation> rotations = batch.column<Rotation>(index);
  if (batch.has<Parent>()) {
    const WorldPoses& poses = locate_children(frame, batch, index);
    chunk.positions = settled_column(poses.positions, chunk.entities.size());
    chunk.scales = settled_column(poses.scales, chunk.entities.size());
    rotations = settled_column(poses.rotations, chunk.entities.size());
  }

  ChunkRecord record{};
  chunk.centers = place_both(vectors_, chunk.positions, record.position_from, record.position_to);
  const Bounds scales = place_both(vectors_, chunk.scales, record.scale_from, record.scale_to);
  place_both(rotations_, rotations, record.rotation_from, record.rotation_to);
  place_both(colors_, batch.column<Color>(index), record.color_from, record.color_to);
  chunk.largest_size = load_shapes(batch, index, chunk, record) * (chunk.scales ? largest_of(scales.reach()) : 1);
  chunks_.push_back(chunk);
  records_.push_back(record);
}

// Returns the longest side of any shape, before scaling.
float ObjectStore::load_shapes(const Batch& batch, std::size_t index, SceneChunk& chunk, ChunkRecord& record) {
  if (const Column<Mesh> meshes = batch.column<Mesh>(index)) {
    chunk.meshes = meshes.to;
    return 1;
  }
  if (const Column<Box> boxes = batch.column<Box>(index)) {
    const ColumnBuffer::Resident resident = vectors_.place(boxes.to, boxes.to_version);
    chunk.boxes = boxes.to;
    record.box = resident.first_texel;
    return largest_of(resident.bounds.reach());
  }
  const Column<Sphere> spheres = batch.column<Sphere>(index);
  const ColumnBuffer::Resident resident = radii_.place(spheres.to, spheres.to_version);
  chunk.spheres = spheres.to;
  record.radius = resident.first_texel;
  return 2 * largest_of(resident.bounds.reach());
}

const ObjectStore::WorldPoses& ObjectStore::locate_children(const Frame& frame, const Batch& batch, std::size_t index) {
  if (world_poses_used_ == world_poses_.size()) world_poses_.emplace_back();
  WorldPoses& poses = world_poses_[world_poses_used_++];
  for (std::size_t row = 0; row < batch.chunk_size(index); ++row) {
    const Pose pose = locator_.pose(*frame.snapshot, Place{&batch, index, row}, frame.alpha);
    poses.positions[row] = pose.position;
    poses.rotations[row] = pose.rotation;
    poses.scales[row] = pose.scale;
  }
  return poses;
}

void ObjectStore::bind() const {
  GLenum unit = GL_TEXTURE0;
  for (const GLuint texture :
       {GLuint{record_texture_}, vectors_.texture(), rotations_.texture(), colors_.texture(), radii_.texture()}) {
    gl_.ActiveTexture(unit++);
    gl_.BindTexture(GL_TEXTURE_BUFFER, texture);
  }
}

Entity ObjectStore::entity_of(std::uint32_t object) const {
  return chunks_[object / Batch::rows_per_chunk].entities[object % Batch::rows_per_chunk];
}

std::size_t ObjectStore::uploaded_bytes() const {
  return vectors_.uploaded_bytes() + rotations_.uploaded_bytes() + colors_.uploaded_bytes() + radii_.uploaded_bytes();
}

}  // namespace tw::detail
