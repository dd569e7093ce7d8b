#pragma once

#include <atomic>

#include "chaos/exclusive_viewer.hpp"
#include "chaos/notice_log.hpp"
#include "chaos/views.hpp"

namespace tw::chaos {

/// An offscreen viewer with random options, whose callbacks change and draw things at random. Apart from `viewer`,
/// its functions are for between runs.
class Display {
 public:
  /// Each frame calls `on_frame`, which may throw.
  Display(std::uint64_t seed, const std::function<void()>& on_frame);

  Viewer& viewer() { return viewer_; }

  /// Draws one frame, as a run would.
  void draw(const SnapshotRef& snapshot);

  /// Throws unless a snapshot gives the same pixels with what the run has cached, and after an empty world has
  /// displaced that. OpenGL's debug output must have been silent, too.
  void check_picture(const SnapshotRef& snapshot);

  /// Throws unless the viewer has been given the same notices as the log, since the last call.
  void require_same_notices(Ticker& ticker, NoticeLog& log);

  /// How many buffers, textures, framebuffers, renderbuffers, vertex arrays, queries and programs are left once all
  /// assets and views have been removed.
  int count_gl_objects(const SnapshotRef& snapshot);

 private:
  void change_at_random(Stage& stage);
  Image capture_still(const SnapshotRef& snapshot);

  Random random_;
  std::atomic<int> gl_messages_{0};
  Font font_;
  Views views_;
  SnapshotRef shown_;
  bool still_ = false;  // The callbacks change and draw nothing.
  std::uint64_t notice_checksum_ = 0;
  std::function<void(const DrawContext&)> on_draw_;
  ExclusiveViewer viewer_;
};

}  // namespace tw::chaos
