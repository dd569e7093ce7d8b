#pragma once

#include <vector>

#include <tickwork/runtime/snapshot.hpp>

#include "3d/draw/slot_cache.hpp"
#include "shared/gl/uploader.hpp"

namespace tw::detail {

/// A GPU cache of column chunks that share one format. A chunk stays for as long as every frame asks for its version.
class ColumnBuffer {
 public:
  /// An empty column reads as if every row held `missing`.
  template <class T>
  ColumnBuffer(const Gl& gl, Uploader& uploader, GLenum format, std::size_t texel_bytes, const T& missing)
      : uploader_(uploader), buffer_(gl, format, texel_bytes) {
    const std::vector<T> rows(Batch::rows_per_chunk, missing);
    uploader.write(buffer_, 0, std::as_bytes(std::span(rows)));
    uploader.flush();
  }

  /// Returns the row of the buffer at which `rows` start, and uploads them unless that version is already there.
  template <class T>
  GLint place(std::span<const T> rows, std::uint64_t version) {
    const auto [slot, fresh] = rows.empty() ? SlotCache::Found{0, false} : cache_.find(version, rows.size());
    const std::size_t first = slot * Batch::rows_per_chunk;
    if (fresh) {
      uploader_.write(buffer_, first * sizeof(T), std::as_bytes(rows));
      uploaded_bytes_ += rows.size_bytes();
    }
    return static_cast<GLint>(first);
  }

  void end_frame() { cache_.end_frame(); }
  const DeviceBuffer& device() const { return buffer_; }
  std::size_t uploaded_bytes() const { return uploaded_bytes_; }

 private:
  Uploader& uploader_;
  DeviceBuffer buffer_;
  SlotCache cache_;
  std::size_t uploaded_bytes_ = 0;
};

}  // namespace tw::detail
