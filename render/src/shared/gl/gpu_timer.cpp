#include "shared/gl/gpu_timer.hpp"

#include <utility>

#include <tickwork/runtime/detail/zone.hpp>

namespace tw::detail {

void GpuTimer::start() {
  stop();  // In case the last frame threw.
  if (!recording_zones() || current_ - oldest_ == frames_.size()) return;
  GLint open = 0;
  gl_.GetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &open);
  if (open != 0) return;
  TimedFrame& frame = frames_[current_ % frames_.size()];
  if (frame.used == frame.queries.size()) frame.queries.push_back(GlObject::query(gl_));
  gl_.BeginQuery(GL_TIME_ELAPSED, frame.queries[frame.used++]);
  running_ = true;
}

void GpuTimer::stop() {
  if (std::exchange(running_, false)) gl_.EndQuery(GL_TIME_ELAPSED);
}

void GpuTimer::end_frame() {
  if (current_ - oldest_ < frames_.size() && frames_[current_ % frames_.size()].used > 0) ++current_;
  for (; oldest_ < current_ && report(frames_[oldest_ % frames_.size()]); ++oldest_)
    frames_[oldest_ % frames_.size()].used = 0;
}

bool GpuTimer::report(const TimedFrame& frame) const {
  GLint available = GL_FALSE;
  gl_.GetQueryObjectiv(frame.queries[frame.used - 1], GL_QUERY_RESULT_AVAILABLE, &available);
  if (available == GL_FALSE) return false;
  Duration total{};
  for (const GlObject& query : std::span(frame.queries).first(frame.used)) {
    GLint64 nanoseconds = 0;
    gl_.GetQueryObjecti64v(query, GL_QUERY_RESULT, &nanoseconds);
    total += Duration(nanoseconds);
  }
  Zone::note("draw on the GPU", ZoneKind::gpu, total);
  return true;
}

}  // namespace tw::detail
