#pragma once

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// A buffer in GPU memory, which shaders read as a buffer texture. Only the GPU writes to it, by copies and transform
/// feedback. Those run in order with the draws, so they never disturb a frame in flight.
class DeviceBuffer {
 public:
  DeviceBuffer(const Gl& gl, GLenum format, std::size_t texel_bytes)
      : gl_(&gl), format_(format), texel_bytes_(texel_bytes) {}

  /// Grows the buffer to at least `bytes`, keeping its contents. Throws if the GPU is out of memory.
  void reserve(std::size_t bytes);

  GLuint name() const { return buffer_; }
  void bind_texture(GLint unit) const;

 private:
  const Gl* gl_;
  GLenum format_;
  std::size_t texel_bytes_;
  std::size_t capacity_ = 0;
  GlObject buffer_;
  GlObject texture_ = GlObject::texture(*gl_);
};

/// Whether the buffer that is bound for writing was given `bytes` of storage.
bool has_storage(const Gl& gl, std::size_t bytes);

[[noreturn]] void throw_out_of_gpu_memory();

}  // namespace tw::detail
