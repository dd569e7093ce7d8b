#include "gl/gpu_timer.hpp"

#include <tickwork/runtime/detail/zone.hpp>

namespace tw::detail {

// Timestamps, because an app's own drawing may use the one query of elapsed time that can be open.
void GpuTimer::draw_and_finish(const char* name, FunctionRef<void()> draw) const {
  const bool timed = recording_zones();
  if (timed) gl_.QueryCounter(began_, GL_TIMESTAMP);
  draw();
  if (timed) gl_.QueryCounter(ended_, GL_TIMESTAMP);
  gl_.finish();
  if (!timed) return;

  GLint64 begin = 0;
  GLint64 end = 0;
  gl_.GetQueryObjecti64v(began_, GL_QUERY_RESULT, &begin);
  gl_.GetQueryObjecti64v(ended_, GL_QUERY_RESULT, &end);
  Zone::note(name, ZoneKind::gpu, Duration(end - begin));
}

}  // namespace tw::detail
