#pragma once

#include <vector>

#include <tickwork/runtime/snapshot.hpp>

#include "gl/gl.hpp"
#include "scene/bounds.hpp"
#include "scene/slot_cache.hpp"

namespace tw::detail {

/// The chunks of columns of one format, in a buffer that shaders read as a texture. A frame writes only to slots that
/// the frame before left free, and that frame has been fenced, so nothing is overwritten while GL reads it.
class ColumnBuffer {
 public:
  /// Where a chunk is. The default is a chunk in which every row holds the value for a missing component.
  struct Resident {
    GLint first_texel = 0;
    Bounds bounds;  ///< Of its values, for the formats of one and of three floats.
  };

  template <class T>
  ColumnBuffer(const Gl& gl, GLenum format, const T& missing) : gl_(gl), format_(format), row_bytes_(sizeof(T)) {
    const std::vector<T> rows(Batch::rows_per_chunk, missing);
    write(0, std::as_bytes(std::span(rows)));
  }

  /// Uploads `rows`, unless the buffer holds that version of them. Throws if there is no room.
  template <class T>
  Resident place(std::span<const T> rows, std::uint64_t version) {
    const auto [slot, fresh] = rows.empty() ? SlotCache::Found{0, false} : cache_.find(version, rows.size());
    if (fresh) write(slot, std::as_bytes(rows));
    if (fresh) bounds_[slot] = measure(rows);
    return {static_cast<GLint>(slot * Batch::rows_per_chunk), bounds_[slot]};
  }

  void end_frame() { cache_.end_frame(); }
  GLuint texture() const { return texture_; }
  std::size_t uploaded_bytes() const { return uploaded_bytes_; }

 private:
  template <class T>
  static Bounds measure(std::span<const T> rows) {
    Bounds bounds;
    for ([[maybe_unused]] const T& row : rows) {
      if constexpr (std::is_base_of_v<glm::vec3, T>) bounds.add(row);
      if constexpr (requires { row.size; }) bounds.add(row.size);
      if constexpr (requires { row.radius; }) bounds.add(glm::vec3(row.radius));
    }
    return bounds;
  }

  void write(std::size_t slot, std::span<const std::byte> bytes);
  void grow();

  const Gl& gl_;
  GLenum format_;
  std::size_t row_bytes_;
  GlObject buffer_;
  GlObject texture_ = GlObject::texture(gl_);
  std::byte* mapped_ = nullptr;  // Null without persistent mapping.
  std::vector<Bounds> bounds_;   // One for each slot that the buffer has room for.
  SlotCache cache_;
  std::size_t uploaded_bytes_ = 0;
};

}  // namespace tw::detail
