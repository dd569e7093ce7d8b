#include "launcher/frame_log.hpp"

#include <fmt/format.h>

namespace app {

FrameLog::FrameLog(std::string file, tw::Duration start) : file_(std::move(file)), start_(start) {
  file_.write("frame,wall_s,target_s,tick_from,tick_to,alpha\n");
}

void FrameLog::add(const tw::Frame& frame) {
  const std::int64_t to = frame.snapshot->tick();
  const bool blends = frame.snapshot->length() > tw::Duration{};
  fmt::memory_buffer row;
  fmt::format_to(std::back_inserter(row), "{},{:.9f},{:.9f},{},{},{:.7f}\n", frame.number,
                 tw::to_seconds(start_ + frame.began), tw::to_seconds(start_ + frame.target), blends ? to - 1 : to, to,
                 blends ? frame.alpha : 0);
  file_.write({row.data(), row.size()});
}

}  // namespace app
