#include "3d/draw/object_store.hpp"

#include "3d/draw/programs.hpp"

namespace tw::detail {
namespace {

template <class T>
void place_both(ColumnBuffer& buffer, const Column<T>& column, GLint& from, GLint& to) {
  to = buffer.place(column.to, column.to_version);
  from = column.from_version == column.to_version ? to : buffer.place(column.from, column.from_version);
}

}  // namespace

ObjectStore::ObjectStore(const Gl& gl, Uploader& uploader)
    : uploader_(uploader),
      vectors_(gl, uploader, GL_RGB32F, sizeof(glm::vec3), Scale{}),
      rotations_(gl, uploader, GL_RGBA32F, sizeof(glm::vec4), Rotation{}),
      colors_(gl, uploader, GL_RGBA8, sizeof(Color), Color{}),
      radii_(gl, uploader, GL_R32F, sizeof(float), Sphere{0.5F}),
      playbacks_(gl, uploader, GL_RGBA32F, sizeof(glm::vec4), PlaybackRecord{}),
      record_buffer_(gl, GL_RGBA32I, sizeof(glm::ivec4)) {}

void ObjectStore::load(const Scene& scene) {
  if (std::exchange(version_, scene.version) == scene.version) return;
  if (scene.chunks.size() * Batch::rows_per_chunk > std::size_t{1} << style_shift) throw_out_of_gpu_memory();
  for (ColumnBuffer* buffer : {&vectors_, &rotations_, &colors_, &radii_, &playbacks_}) buffer->end_frame();
  records_.clear();
  for (const SceneChunk& chunk : scene.chunks) records_.push_back(place(chunk));
  record_buffer_.assign(std::as_bytes(std::span(records_)), uploader_);
  uploader_.flush();
}

ObjectStore::ChunkRecord ObjectStore::place(const SceneChunk& chunk) {
  ChunkRecord record{.box = vectors_.place(chunk.boxes.to, chunk.boxes.to_version),
                     .radius = radii_.place(chunk.spheres.to, chunk.spheres.to_version),
                     .playback = playbacks_.place(chunk.playbacks.to, chunk.playbacks.to_version)};
  place_both(vectors_, chunk.positions, record.position_from, record.position_to);
  place_both(vectors_, chunk.scales, record.scale_from, record.scale_to);
  place_both(rotations_, chunk.rotations, record.rotation_from, record.rotation_to);
  place_both(colors_, chunk.colors, record.color_from, record.color_to);
  return record;
}

void ObjectStore::bind() const {
  record_buffer_.device().bind_texture(unit::chunks);
  vectors_.device().bind_texture(unit::vectors);
  rotations_.device().bind_texture(unit::rotations);
  colors_.device().bind_texture(unit::colors);
  radii_.device().bind_texture(unit::radii);
  playbacks_.device().bind_texture(unit::playbacks);
}

std::size_t ObjectStore::uploaded_bytes() const {
  return vectors_.uploaded_bytes() + rotations_.uploaded_bytes() + colors_.uploaded_bytes() + radii_.uploaded_bytes() +
         playbacks_.uploaded_bytes();
}

}  // namespace tw::detail
