#pragma once

#include <optional>

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// A one-pixel id buffer, into which objects draw their numbers and depths.
class PickBuffer {
 public:
  struct Found {
    std::uint32_t number;
    float depth;  ///< The distance ahead of the eye, in a 3D view.
  };

  explicit PickBuffer(const Gl& gl);

  /// Clears the pixel and binds it for drawing.
  void begin() const;

  /// Waits for GL to finish, and returns what is on top, if anything.
  std::optional<Found> read() const;

 private:
  const Gl& gl_;
  GlObject framebuffer_ = GlObject::framebuffer(gl_);
  GlObject numbers_ = GlObject::renderbuffer(gl_);
  GlObject depth_ = GlObject::renderbuffer(gl_);
};

}  // namespace tw::detail
