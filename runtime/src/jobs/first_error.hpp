#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>

namespace tw::detail {

/// Keeps one of the exceptions that several threads throw: the one with the lowest rank, and among equals the earliest.
class FirstError {
 public:
  /// Calls `work` and keeps what it throws. Any thread.
  template <class Work>
  void capture(const Work& work, std::size_t rank = 0) noexcept {
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (failed(rank)) return;
      error_ = std::current_exception();
      rank_.store(rank, std::memory_order_relaxed);
    }
  }

  /// Whether work of this rank is no longer worth doing. Relaxed: a stale answer only wastes some work.
  bool failed(std::size_t rank = 0) const { return rank_.load(std::memory_order_relaxed) <= rank; }

  /// Call it once the threads have been joined.
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::mutex mutex_;
  std::atomic<std::size_t> rank_{SIZE_MAX};
  std::exception_ptr error_;
};

}  // namespace tw::detail
