#pragma once

#include <tickwork/runtime/message.hpp>
#include <tickwork/runtime/notice_queue.hpp>
#include <tickwork/runtime/snapshot.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

class Loop;

/// What one frame shows: `alpha` of the way from each column's `from` to its `to`.
struct Frame {
  SnapshotRef snapshot;
  float alpha = 1;
  std::int64_t number = 0;  ///< Counted from 0.
  Duration began{};         ///< When its work began, from the start of the run.
  /// The moment that the frame was paced to, from the start of the run. It steps evenly, so animate by it.
  Duration target{};
  Duration age{};  ///< How far the shown moment is behind the game's clock.
  /// Seconds from the previous frame's `target` to this one's, even in a pause. Move a camera by it. It is 0 at the
  /// start and at the end of a run. It is not clamped, so after a stall it includes the whole stall.
  float dt = 0;
};

/// The display side of a `Loop`. `Viewer` is one; derive from it to bring a renderer of your own.
///
/// The main thread is the one that calls `Loop::run`. The drawing thread is the render thread in the threaded loop, and
/// the main thread in the other styles. When the style changes, the loop calls `detach` on the old drawing thread and
/// `attach` on the new one.
class Presenter {
 public:
  virtual ~Presenter() = default;

  /// Called before and after a run, even one that fails. `loop` may be used between the two calls. The main thread.
  virtual void begin_run(Loop& /*loop*/) {}
  virtual void end_run() noexcept {}

  /// Whether there are events to `poll`. Otherwise the main thread of a threaded loop just sleeps.
  virtual bool has_events() const { return false; }

  /// Handles window events, waiting up to `timeout` for the first. To end the run, call `Loop::stop`. The main thread.
  virtual void poll(Duration /*timeout*/) {}

  /// Makes a waiting `poll` return. Any thread.
  virtual void wake() {}

  /// Called on a drawing thread before its first frame and after its last. This is the place to make a GL context
  /// current.
  virtual void attach() {}
  virtual void detach() noexcept {}

  /// Takes a notice, just before the first frame that shows its tick. The drawing thread.
  virtual void receive(Message /*notice*/) {}

  /// Override this instead to learn each notice's tick, and which ones are withdrawn. The drawing thread.
  virtual void receive_notice_event(const NoticeEvent& event) {
    if (!event.withdrawn) receive(event.message);
  }

  /// Does the work of a frame. Returns false if the picture is unchanged, and then `show` is skipped.
  /// The drawing thread.
  virtual bool draw(const Frame& frame) = 0;

  /// Puts the frame on the screen, which may block. The drawing thread.
  virtual void show() {}

  /// The monitor's rate in hertz, or 0 if unknown, and whether `show` was asked to wait for it. The drawing thread.
  virtual double refresh_rate() const { return 0; }
  virtual bool vsync() const { return false; }
};

}  // namespace tw
