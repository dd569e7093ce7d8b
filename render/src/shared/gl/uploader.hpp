#pragma once

#include <vector>

#include "shared/gl/device_buffer.hpp"
#include "shared/gl/frame_slots.hpp"
#include "shared/workers.hpp"

namespace tw::detail {

/// Uploads bytes to device buffers. The CPU writes them to the staging buffer of the frame's slot, and the GPU copies
/// them from there, so neither waits for the other.
class Uploader {
 public:
  Uploader(const Gl& gl, FrameSlots& slots, Workers& workers) : gl_(gl), slots_(slots), workers_(workers) {}

  /// Queues a write of `bytes` at `offset`, growing `buffer` to fit. Both must stay alive until `flush`.
  void write(DeviceBuffer& buffer, std::size_t offset, std::span<const std::byte> bytes);

  /// Performs the queued writes. If there are none, it makes no OpenGL call.
  void flush();

  /// Drops the queued writes, after an error.
  void abandon() noexcept { writes_.clear(); }

 private:
  struct Write {
    const DeviceBuffer* buffer;
    std::size_t offset;
    std::span<const std::byte> bytes;
    std::size_t staged_at = 0;
  };

  struct Staging {
    GlObject buffer;
    std::byte* mapped = nullptr;  ///< Null without persistent mapping.
    std::size_t capacity = 0;
    std::size_t used = 0;
    std::uint64_t frame = 0;        ///< The frame that `used` refers to.
    std::uint64_t last_needed = 0;  ///< The last frame that used a quarter of it.
  };

  Staging& make_room(std::size_t bytes);
  void allocate(Staging& staging, std::size_t bytes) const;
  void copy_to_device() const;

  const Gl& gl_;
  FrameSlots& slots_;
  Workers& workers_;
  std::array<Staging, FrameSlots::max_count> staging_;
  std::vector<Write> writes_;
};

/// A device buffer with a CPU-side copy, so that only the pages that changed are uploaded.
class MirroredBuffer {
 public:
  MirroredBuffer(const Gl& gl, GLenum format, std::size_t texel_bytes) : buffer_(gl, format, texel_bytes) {}

  void assign(std::span<const std::byte> bytes, Uploader& uploader);
  const DeviceBuffer& device() const { return buffer_; }

 private:
  DeviceBuffer buffer_;
  std::vector<std::byte> mirror_;
};

}  // namespace tw::detail
