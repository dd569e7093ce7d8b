#pragma once

#include <tickwork/runtime/detail/function_ref.hpp>

#include "gl/gl.hpp"

namespace tw::detail {

/// Tells the profiler how long the GPU takes over some drawing.
class GpuTimer {
 public:
  explicit GpuTimer(const Gl& gl) : gl_(gl) {}

  /// Calls `draw`, and waits until GL has finished. So reading the timer stalls nothing more.
  void draw_and_finish(const char* name, FunctionRef<void()> draw) const;

 private:
  const Gl& gl_;
  GlObject began_ = GlObject::query(gl_);
  GlObject ended_ = GlObject::query(gl_);
};

}  // namespace tw::detail
