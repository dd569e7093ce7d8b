#pragma once

#include <optional>

#include "shared/gl/gl.hpp"

namespace tw::detail {

/// One pixel, on which objects are drawn as their numbers and depths.
class PickBuffer {
 public:
  struct Found {
    std::uint32_t number;
    float depth;  ///< Ahead of the eye, in 3D.
  };

  explicit PickBuffer(const Gl& gl);

  /// Clears the pixel and directs drawing to it.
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
