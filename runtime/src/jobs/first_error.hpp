#pragma once

#include <atomic>
#include <exception>

namespace tw::detail {

/// Keeps the first exception that any of several threads meets.
class FirstError {
 public:
  /// Calls `work` and keeps what it throws. Any thread.
  template <class Work>
  void capture(const Work& work) noexcept {
    try {
      work();
    } catch (...) {
      // Relaxed: the flag only picks one writer. Joining the threads is what orders `error_` before `rethrow`.
      if (!failed_.exchange(true, std::memory_order_relaxed)) error_ = std::current_exception();
    }
  }

  bool failed() const { return failed_.load(std::memory_order_relaxed); }

  /// Once the threads have been joined.
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
};

}  // namespace tw::detail
