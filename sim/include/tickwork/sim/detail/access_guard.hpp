#pragma once

#include <atomic>
#include <thread>

#include <tickwork/runtime/detail/scoped_value.hpp>

namespace tw::detail {

enum class Phase {
  between_ticks,
  exclusive,  ///< In a tick, while nothing else runs.
  iterating,  ///< In `World::each`, which allows only reading.
  shared,     ///< In a tick, while systems may run side by side.
  spawning,   ///< In the function of `World::spawn_many`, while rows are half made.
};

/// Tracks who may currently call `World`'s own functions. Each `require` function throws an error that names the fix.
class AccessGuard {
 public:
  AccessGuard() = default;
  AccessGuard(const AccessGuard&) = delete;
  AccessGuard& operator=(const AccessGuard&) = delete;

  Phase phase() const { return phase_; }
  [[nodiscard]] ScopedValue<Phase> enter(Phase phase) { return {phase_, phase}; }

  /// `thread` holds the id of the thread that is drawing this world. Ticks may be running at the same time.
  void keep_out(const std::atomic<std::thread::id>& thread) { drawing_thread_ = &thread; }

  // The thread that draws must not read the phase, so it is turned away first.
  void require_not_drawing() const {
    if (drawing_thread_->load(std::memory_order_relaxed) != std::thread::id()) [[unlikely]]
      refuse_drawing_thread();
  }
  void require_readable() const { require_phase_below(Phase::shared); }
  void require_changeable() const { require_phase_below(Phase::iterating); }

 private:
  void require_phase_below(Phase limit) const {
    require_not_drawing();
    if (phase_ >= limit) [[unlikely]]
      refuse_phase();
  }
  void refuse_drawing_thread() const;
  [[noreturn]] void refuse_phase() const;

  Phase phase_ = Phase::between_ticks;
  const std::atomic<std::thread::id> no_thread_{};
  const std::atomic<std::thread::id>* drawing_thread_ = &no_thread_;
};

}  // namespace tw::detail
