#pragma once

#include <optional>

#include <tickwork/runtime/jobs.hpp>

namespace tw::detail {

/// Spreads the drawing thread's long loops over the cores. The drawing thread takes part, and does all the work if a
/// tick keeps every worker busy. No thread is started until a loop is long enough to be worth waking one.
class Workers {
 public:
  /// A `threads` of 0 uses all the cores.
  explicit Workers(int threads) : threads_(threads) {}

  /// Calls `body(i)` for each i below `count`. Each item should be some microseconds of work, such as one chunk.
  template <class Body>
  void for_each(std::size_t count, const Body& body) {
    constexpr std::size_t fewest_to_share = 32;
    if (count < fewest_to_share || threads_ == 1) {
      for (std::size_t i = 0; i < count; ++i) body(i);
      return;
    }
    if (!jobs_) jobs_.emplace(JobOptions{.threads = threads_});
    jobs_->parallel_for(count, body);
  }

 private:
  int threads_;
  std::optional<Jobs> jobs_;
};

}  // namespace tw::detail
