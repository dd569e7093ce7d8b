#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/message.hpp>

namespace tw {

/// Carries notices, such as a sound to play, from ticks to the display. They travel apart from snapshots, so each
/// arrives once and in order however many snapshots are skipped. Neither side ever waits: a full queue drops the new
/// notice and counts it.
class NoticeQueue {
 public:
  /// Each notice takes its own size and 16 bytes more.
  static constexpr std::size_t capacity = std::size_t{4} * 1024 * 1024;

  /// Queues a notice for the first frame that shows `tick`. The ticking thread.
  void push(std::int64_t tick, Message notice);

  /// Lets the notices so far go to the next frame, whatever it shows. Call it on going back in time, as their ticks
  /// may never be shown. The ticking thread.
  void make_all_due();

  /// Hands over and forgets the notices of ticks up to `tick`. The drawing thread.
  void drain(std::int64_t tick, detail::FunctionRef<void(Message)> receive);

  /// How many notices did not fit. Any thread.
  std::uint64_t dropped() const { return dropped_.load(std::memory_order_relaxed); }

 private:
  struct Header {
    std::int64_t tick;
    detail::TypeId type;
  };

  std::vector<std::byte> ring_;  // Allocated by the first push, with room for a last notice to overhang the end.
  std::atomic<std::uint64_t> written_{0};
  std::atomic<std::uint64_t> read_{0};
  std::atomic<std::uint64_t> due_{0};  // Relaxed: it is a place in the ring, and guards nothing.
  std::atomic<std::uint64_t> dropped_{0};
};

}  // namespace tw
