// Receives a ticker's notices independently of the display, as a sound thread must when a frame stalls:
//
//   tw::NoticeListener listener(sim);
//   …
//   const tw::Playhead now = loop.playhead();
//   listener.drain(now.time, [&](const tw::NoticeEvent& event) { event.withdrawn ? stop(event) : play(event); });
#pragma once

#include <memory>

#include <tickwork/runtime/notice_queue.hpp>

namespace tw {

class Ticker;

/// Gets a copy of each notice that is sent after its construction. The display and other listeners still get their own
/// copies. It may be created and destroyed at any time, and may outlive the ticker. One thread at a time may use it.
class NoticeListener {
 public:
  explicit NoticeListener(Ticker& ticker);
  NoticeListener(NoticeListener&&) noexcept;
  NoticeListener& operator=(NoticeListener&&) noexcept;
  ~NoticeListener();

  /// Delivers all withdrawals, and then the notices whose game time is `until` or earlier, in time order. If a notice
  /// is withdrawn before it is due, neither it nor its withdrawal is delivered. After a load, the times of waiting
  /// notices may never be reached, so they are due at once.
  void drain(Duration until, detail::FunctionRef<void(const NoticeEvent&)> receive);

  /// How many notices were dropped. At most `NoticeQueue::capacity` bytes may arrive between two drains, and at most
  /// that many may wait for their time.
  std::uint64_t dropped() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tw
