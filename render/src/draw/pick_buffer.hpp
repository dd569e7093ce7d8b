#pragma once

#include <optional>
#include <vector>

#include "gl/gl.hpp"

namespace tw::detail {

/// One pixel of object numbers, and a buffer that GL copies it to in its own time, so that nobody waits for a pick.
class PickBuffer {
 public:
  /// How many picks one frame may make.
  static constexpr std::size_t capacity = 8;

  explicit PickBuffer(const Gl& gl);

  /// Clears the pixel and directs drawing to it.
  void begin() const;

  /// Has GL copy the pixel to `slot`.
  void keep(std::size_t slot) const;

  /// The object in `slot`, if any. Call it once GL has finished the frame.
  std::optional<std::uint32_t> read(std::size_t slot) const;

 private:
  const Gl& gl_;
  GlObject framebuffer_ = GlObject::framebuffer(gl_);
  GlObject numbers_ = GlObject::renderbuffer(gl_);
  GlObject depth_ = GlObject::renderbuffer(gl_);
  GlObject results_ = GlObject::buffer(gl_);
};

}  // namespace tw::detail
