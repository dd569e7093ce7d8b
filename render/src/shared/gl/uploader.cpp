#include "shared/gl/uploader.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace tw::detail {

void Uploader::write(DeviceBuffer& buffer, std::size_t offset, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  buffer.reserve(offset + bytes.size());
  writes_.push_back({&buffer, offset, bytes});
}

void Uploader::flush() {
  if (writes_.empty()) return;
  // Writes that are adjacent in a buffer are staged side by side, so that one copy serves them all.
  std::ranges::sort(writes_, {}, [](const Write& write) { return std::pair(write.buffer->name(), write.offset); });
  std::size_t total = 0;
  for (const Write& write : writes_) total += write.bytes.size();
  Staging& staging = make_room(total);
  for (Write& write : writes_) write.staged_at = std::exchange(staging.used, staging.used + write.bytes.size());

  gl_.BindBuffer(GL_COPY_READ_BUFFER, staging.buffer);
  if (staging.mapped) {
    workers_.for_each(writes_.size(), [&](std::size_t i) {
      std::memcpy(staging.mapped + writes_[i].staged_at, writes_[i].bytes.data(), writes_[i].bytes.size());
    });
  } else {
    for (const Write& write : writes_) {
      gl_.BufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(write.staged_at), std::ssize(write.bytes),
                        write.bytes.data());
    }
  }
  copy_to_device();
  writes_.clear();
}

void Uploader::copy_to_device() const {
  for (auto first = writes_.begin(); first != writes_.end();) {
    std::size_t bytes = 0;
    auto next = first;
    for (; next != writes_.end() && next->buffer == first->buffer && next->offset == first->offset + bytes; ++next)
      bytes += next->bytes.size();
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, first->buffer->name());
    gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(first->staged_at),
                          static_cast<GLintptr>(first->offset), static_cast<GLsizeiptr>(bytes));
    first = next;
  }
}

Uploader::Staging& Uploader::make_room(std::size_t bytes) {
  constexpr std::size_t least_capacity = std::size_t{256} << 10;
  constexpr std::uint64_t frames_to_keep_spare_room = 600;  // The first frame of a scene needs far more than the rest.
  Staging& staging = staging_[slots_.acquire()];
  const std::uint64_t frame = slots_.frames();
  if (std::exchange(staging.frame, frame) != frame) staging.used = 0;
  const std::size_t needed = staging.used + bytes;
  if (4 * std::max(needed, least_capacity) >= staging.capacity) staging.last_needed = frame;
  if (needed > staging.capacity || frame - staging.last_needed > frames_to_keep_spare_room) {
    allocate(staging, std::max(needed + needed / 4, least_capacity));
    staging.last_needed = frame;
  }
  return staging;
}

// OpenGL keeps the old buffer for as long as a copy from it is pending.
void Uploader::allocate(Staging& staging, std::size_t bytes) const {
  const auto size = static_cast<GLsizeiptr>(bytes);
  staging = {.buffer = GlObject::buffer(gl_), .frame = staging.frame};
  gl_.BindBuffer(GL_COPY_WRITE_BUFFER, staging.buffer);
  if (gl_.has_buffer_storage()) {
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    gl_.BufferStorage(GL_COPY_WRITE_BUFFER, size, nullptr, access | GL_CLIENT_STORAGE_BIT);
    if (has_storage(gl_, bytes))
      staging.mapped = static_cast<std::byte*>(gl_.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, access));
  }
  if (!staging.mapped) {      // A driver has less mappable memory than ordinary memory.
    has_storage(gl_, bytes);  // Clears the error of a failed mapping.
    staging.buffer = GlObject::buffer(gl_);
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, staging.buffer);
    gl_.BufferData(GL_COPY_WRITE_BUFFER, size, nullptr, GL_STREAM_DRAW);
    if (!has_storage(gl_, bytes)) throw_out_of_gpu_memory();
  }
  staging.capacity = bytes;
}

void MirroredBuffer::assign(std::span<const std::byte> bytes, Uploader& uploader) {
  constexpr std::size_t page_bytes = 4096;
  buffer_.reserve(bytes.size());
  const std::size_t known = mirror_.size();
  mirror_.resize(std::max(known, bytes.size()));
  for (std::size_t start = 0; start < bytes.size(); start += page_bytes) {
    const std::size_t size = std::min(page_bytes, bytes.size() - start);
    if (start + size <= known && std::memcmp(&mirror_[start], &bytes[start], size) == 0) continue;
    std::memcpy(&mirror_[start], &bytes[start], size);
    uploader.write(buffer_, start, std::span(mirror_).subspan(start, size));
  }
}

}  // namespace tw::detail
