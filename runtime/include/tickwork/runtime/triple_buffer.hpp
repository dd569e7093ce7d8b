#pragma once

#include <array>
#include <atomic>

namespace tw {

/// Hands the latest value from one writing thread to one reading thread. Each side owns a slot and swaps it with the
/// third in one atomic step, so neither ever waits or retries. The reader skips the values that it was too slow for.
/// `Atomic` is there for the test that checks every interleaving.
template <class T, class Atomic = std::atomic<unsigned>>
class TripleBuffer {
 public:
  /// The slot to fill, which still holds some older value. For the writing thread.
  T& back() { return slots_[back_].value; }

  /// Offers `back()` to the reader, and takes another slot in its place. For the writing thread.
  void publish() {
    // Release pairs with the acquire in `update`, which then sees the value whole. Acquire pairs with the release
    // there, so the reader has finished with the slot that we get.
    back_ = middle_.exchange(back_ | fresh, std::memory_order_acq_rel) & index_mask;
  }

  /// Moves `front()` on to the latest value. Returns false if there is no newer one. For the reading thread.
  bool update() {
    // Relaxed: only this thread clears the flag, and the exchange below does the ordering.
    if ((middle_.load(std::memory_order_relaxed) & fresh) == 0) return false;
    front_ = middle_.exchange(front_, std::memory_order_acq_rel) & index_mask;
    return true;
  }

  /// The value as of the last `update`, or `T{}` before any. For the reading thread.
  const T& front() const { return slots_[front_].value; }

 private:
  static constexpr unsigned index_mask = 3;
  static constexpr unsigned fresh = 4;
  static constexpr std::size_t cache_line = 64;

  struct alignas(cache_line) Slot {
    T value{};
  };

  std::array<Slot, 3> slots_{};
  alignas(cache_line) unsigned back_ = 0;
  alignas(cache_line) Atomic middle_{1};
  alignas(cache_line) unsigned front_ = 2;
};

}  // namespace tw
