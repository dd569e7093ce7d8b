#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/message.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

namespace detail {
class NoticeInbox;
}

/// A notice with its tick, or the news that one which came earlier did not happen after all.
struct NoticeEvent {
  Message message;
  std::int64_t tick = 0;
  bool withdrawn = false;  ///< A rollback or a new future has undone it. The other fields are as they were sent.
  Duration time{};         ///< The game time at the end of its tick, as `Snapshot::time` gives it.
};

/// Carries notices, such as a sound to play, from ticks to the display. They travel apart from snapshots, so each
/// arrives once and in order however many snapshots are skipped. Neither side ever waits for the other: a full queue
/// drops the new notice and counts it.
class NoticeQueue {
 public:
  /// Each notice takes its own size and 25 bytes more. Those with lists or text may take as much again.
  static constexpr std::size_t capacity = std::size_t{4} * 1024 * 1024;

  NoticeQueue() = default;
  ~NoticeQueue();

  /// Queues a notice for the first frame that shows its tick, and for each `NoticeListener`. One with only a tick has
  /// a time of zero. The ticking thread.
  void push(Moment moment, Message notice) { append({notice, moment.tick, false, moment.time}); }
  void push(std::int64_t tick, Message notice) { push(Moment{tick}, notice); }

  /// Takes back a notice that was pushed so. The news waits for no tick of its own. The ticking thread.
  void withdraw(Moment moment, Message notice) { append({notice, moment.tick, true, moment.time}); }
  void withdraw(std::int64_t tick, Message notice) { withdraw(Moment{tick}, notice); }

  /// Lets the notices so far go to the next frame, whatever it shows. Call it on going back in time, as their ticks
  /// may never be shown. The ticking thread.
  void make_all_due();

  /// The same for the display alone. It suits a seek, after which each tick is either reached again or withdrawn.
  void make_due_for_display();

  /// Hands over and forgets the notices of ticks up to `tick`, and passes over withdrawals. The drawing thread.
  void drain(std::int64_t tick, detail::FunctionRef<void(Message)> receive);

  /// The same, with their ticks and the withdrawals.
  void drain_events(std::int64_t tick, detail::FunctionRef<void(const NoticeEvent&)> receive);

  /// How many notices and withdrawals did not fit. Any thread.
  std::uint64_t dropped() const { return dropped_.load(std::memory_order_relaxed); }

 private:
  friend class NoticeListener;

  void append(const NoticeEvent& event);
  void add_inbox(std::weak_ptr<detail::NoticeInbox> inbox);
  void for_each_inbox(detail::FunctionRef<void(detail::NoticeInbox&)> visit);

  std::vector<std::byte> ring_;  // Allocated by the first push, with room for a last notice to overhang the end.
  std::atomic<std::uint64_t> written_{0};
  std::atomic<std::uint64_t> read_{0};
  std::atomic<std::uint64_t> due_{0};  // Relaxed: it is a place in the ring, and guards nothing.
  std::atomic<std::uint64_t> dropped_{0};
  std::atomic<std::size_t> boxed_bytes_{0};  // Relaxed: it only sets a limit.
  std::mutex draining_;  // For readers alone: a wrapping ticker may drain the queue that its loop drains too.

  std::atomic<bool> has_inboxes_{false};  // Relaxed: it only spares the lock.
  std::mutex inboxes_mutex_;              // A reader takes it only to add its inbox.
  std::vector<std::weak_ptr<detail::NoticeInbox>> inboxes_;
};

}  // namespace tw
