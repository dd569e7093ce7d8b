#include "draw/column_buffer.hpp"

#include <cstring>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

constexpr const char* no_room = "OpenGL has no room for so many objects; draw fewer";

// These two are about the buffer that is bound for writing.

bool has_storage(const Gl& gl, GLsizeiptr bytes) {
  bool out_of_memory = false;
  // An app's own errors may come first. A lost context reports itself for ever, so the count is bounded.
  for (int i = 0; i < 8; ++i) out_of_memory = gl.GetError() == GL_OUT_OF_MEMORY || out_of_memory;
  GLint64 size = 0;
  gl.GetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
  return !out_of_memory && size == bytes;
}

/// Null if the driver cannot.
std::byte* allocate_mapped(const Gl& gl, GLsizeiptr bytes) {
  constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  gl.BufferStorage(GL_COPY_WRITE_BUFFER, bytes, nullptr, access);
  if (!has_storage(gl, bytes)) return nullptr;
  auto* mapped = static_cast<std::byte*>(gl.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes, access));
  return has_storage(gl, bytes) ? mapped : nullptr;
}

}  // namespace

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

  if (slots == bounds_.size()) throw Error(no_room);
  GlObject larger = GlObject::buffer(gl_);
  gl_.BindBuffer(GL_COPY_WRITE_BUFFER, larger);
  std::byte* mapped = gl_.maps_persistently() ? allocate_mapped(gl_, bytes_for(slots)) : nullptr;
  if (!mapped) {  // A driver has less room for what is mapped than for the rest.
    larger = GlObject::buffer(gl_);
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, larger);
    gl_.BufferData(GL_COPY_WRITE_BUFFER, bytes_for(slots), nullptr, GL_DYNAMIC_DRAW);
    if (!has_storage(gl_, bytes_for(slots))) throw Error(no_room);
  }
  mapped_ = mapped;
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
