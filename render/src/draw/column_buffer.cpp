#include "draw/column_buffer.hpp"

#include <cstring>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

void ColumnBuffer::write(std::size_t slot, std::span<const std::byte> bytes) {
  while (slot >= bounds_.size()) grow();
  const std::size_t offset = slot * Batch::rows_per_chunk * row_bytes_;
  if (mapped_) {
    std::memcpy(mapped_ + offset, bytes.data(), bytes.size());
  } else {
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
    gl_.BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()),
                      bytes.data());
  }
  uploaded_bytes_ += bytes.size();
}

// The cache asks for a new slot only when none is free, so the rest of this frame writes past what is being copied.
void ColumnBuffer::grow() {
  const std::size_t max_slots = gl_.integer(GL_MAX_TEXTURE_BUFFER_SIZE) / Batch::rows_per_chunk;
  const std::size_t slots = std::min(bounds_.size() * 3 / 2 + 16, max_slots);
  const auto bytes_for = [&](std::size_t count) {
    return static_cast<GLsizeiptr>(count * Batch::rows_per_chunk * row_bytes_);
  };

  GlObject larger = GlObject::buffer(gl_);
  gl_.BindBuffer(GL_COPY_WRITE_BUFFER, larger);
  constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  if (gl_.maps_persistently()) {
    gl_.BufferStorage(GL_COPY_WRITE_BUFFER, bytes_for(slots), nullptr, access);
  } else {
    gl_.BufferData(GL_COPY_WRITE_BUFFER, bytes_for(slots), nullptr, GL_DYNAMIC_DRAW);
  }
  if (slots == bounds_.size() || gl_.GetError() == GL_OUT_OF_MEMORY) {
    throw Error("OpenGL has no room for so many objects; draw fewer");
  }
  if (gl_.maps_persistently()) {
    mapped_ = static_cast<std::byte*>(gl_.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes_for(slots), access));
  }
  if (!bounds_.empty()) {
    gl_.BindBuffer(GL_COPY_READ_BUFFER, buffer_);
    gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes_for(bounds_.size()));
  }
  buffer_ = std::move(larger);
  bounds_.resize(slots);
  gl_.BindTexture(GL_TEXTURE_BUFFER, texture_);
  gl_.TexBuffer(GL_TEXTURE_BUFFER, format_, buffer_);
}

}  // namespace tw::detail
