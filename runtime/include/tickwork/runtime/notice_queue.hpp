#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/message.hpp>

namespace tw {

/// A notice with its tick, or the news that one which came earlier did not happen after all.
struct NoticeEvent {
  Message message;
  std::int64_t tick = 0;
  bool withdrawn = false;  ///< A rollback or a new future has undone it. `message` and `tick` are as they were sent.
};

/// Carries notices, such as a sound to play, from ticks to the display. They travel apart from snapshots, so each
/// arrives once and in order however many snapshots are skipped. Neither side ever waits for the other: a full queue
/// drops the new notice and counts it.
class NoticeQueue {
 public:
  /// Each notice takes its own size and 17 bytes more. Those with lists or text may take as much again.
  static constexpr std::size_t capacity = std::size_t{4} * 1024 * 1024;

  NoticeQueue() = default;
  ~NoticeQueue();

  /// Queues a notice for the first frame that shows `tick`. The ticking thread.
  void push(std::int64_t tick, Message notice) { append({notice, tick}); }

  /// Takes back a notice that was pushed for `tick`. The news waits for no tick of its own. The ticking thread.
  void withdraw(std::int64_t tick, Message notice) { append({notice, tick, true}); }

  /// Lets the notices so far go to the next frame, whatever it shows. Call it on going back in time, as their ticks
  /// may never be shown. The ticking thread.
  void make_all_due();

  /// Hands over and forgets the notices of ticks up to `tick`, and passes over withdrawals. The drawing thread.
  void drain(std::int64_t tick, detail::FunctionRef<void(Message)> receive);

  /// The same, with their ticks and the withdrawals.
  void drain_events(std::int64_t tick, detail::FunctionRef<void(const NoticeEvent&)> receive);

  /// How many notices and withdrawals did not fit. Any thread.
  std::uint64_t dropped() const { return dropped_.load(std::memory_order_relaxed); }

 private:
  void append(const NoticeEvent& event);

  std::vector<std::byte> ring_;  // Allocated by the first push, with room for a last notice to overhang the end.
  std::atomic<std::uint64_t> written_{0};
  std::atomic<std::uint64_t> read_{0};
  std::atomic<std::uint64_t> due_{0};  // Relaxed: it is a place in the ring, and guards nothing.
  std::atomic<std::uint64_t> dropped_{0};
  std::atomic<std::size_t> boxed_bytes_{0};  // Relaxed: it only sets a limit.
  std::mutex draining_;  // For readers alone: a wrapping ticker may drain the queue that its loop drains too.
};

}  // namespace tw
