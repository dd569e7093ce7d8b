// Hears a ticker's notices apart from the display, as a sound thread must when a frame stalls:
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

/// Gets a copy of each notice that is sent from its making on. The display, and any other listener, still get theirs.
/// It may be made and destroyed at any time, and may outlive the ticker. One thread at a time may use it.
class NoticeListener {
 public:
  explicit NoticeListener(Ticker& ticker);
  NoticeListener(NoticeListener&&) noexcept;
  NoticeListener& operator=(NoticeListener&&) noexcept;
  ~NoticeListener();

  /// Hands over all withdrawals, and then the notices whose game time is `until` or earlier, in the order of their
  /// times. A notice that is withdrawn before its time has come is never handed over, and nor is its withdrawal.
  /// A load leaves those that wait with no time to come, so they are due at once.
  void drain(Duration until, detail::FunctionRef<void(const NoticeEvent&)> receive);

  /// How many did not fit in the `NoticeQueue::capacity` bytes that may come between two drains, or wait for their
  /// time.
  std::uint64_t dropped() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tw
