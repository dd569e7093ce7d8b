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

/// A notice with its tick, or the withdrawal of a notice that was delivered earlier.
struct NoticeEvent {
  Message message;
  std::int64_t tick = 0;
  /// A rollback or a new future has undone the notice. The other fields are as they were sent.
  bool withdrawn = false;
  Duration time{};  ///< The game time at the end of its tick, as `Snapshot::time` gives it.
};

/// Carries notices, such as a sound to play, from ticks to the display. They travel apart from snapshots, so each
/// arrives once and in order however many snapshots are skipped. Neither side ever waits for the other: a full queue
/// drops the new notice and counts it.
class NoticeQueue {
 public:
  /// The size of the queue in bytes. Each notice takes its own size plus 25 bytes. Notices with lists or text may
  /// together take another `capacity` bytes.
  static constexpr std::size_t capacity = std::size_t{4} * 1024 * 1024;

  NoticeQueue() = default;
  ~NoticeQueue();

  /// Queues a notice for the first frame that shows its tick, and for each `NoticeListener`. The overload that takes
  /// only a tick gives the notice a time of zero. The ticking thread.
  void push(Moment moment, Message notice) { append({notice, moment.tick, false, moment.time}); }
  void push(std::int64_t tick, Message notice) { push(Moment{tick}, notice); }

  /// Withdraws a notice that was pushed with the same arguments. A withdrawal does not wait for its tick to be shown.
  /// The ticking thread.
  void withdraw(Moment moment, Message notice) { append({notice, moment.tick, true, moment.time}); }

  /// Makes all queued notices due in the next frame, whichever tick it shows. Call it on going back in time, as their
  /// ticks may never be shown. The ticking thread.
  void make_all_due();

  /// As `make_all_due`, but for the display only and not for listeners. It suits a seek, after which each tick is
  /// either reached again or withdrawn.
  void make_due_for_display();

  /// Delivers and removes the notices of ticks up to `tick`, and skips withdrawals. The drawing thread.
  void drain(std::int64_t tick, detail::FunctionRef<void(Message)> receive);

  /// As `drain`, but also delivers each notice's tick, and the withdrawals.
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
  std::mutex draining_;  // Taken only by readers: a wrapping ticker may drain the same queue as its loop.

  std::atomic<bool> has_inboxes_{false};  // Relaxed: it only spares the lock.
  std::mutex inboxes_mutex_;              // A reader takes it only to add its inbox.
  std::vector<std::weak_ptr<detail::NoticeInbox>> inboxes_;
};

}  // namespace tw
