#pragma once

#include <atomic>
#include <thread>

#include <tickwork/runtime/detail/scoped_value.hpp>

namespace tw::detail {

enum class Phase {
  between_ticks,
  exclusive,  ///< In a tick, while nothing else runs.
  iterating,  ///< In `World::each`, which allows reading alone.
  shared,     ///< In a tick, while systems may run side by side.
};

/// Says who may use a world through `World`'s own functions just now. Each `require` throws with the way out.
class AccessGuard {
 public:
  Phase phase() const { return phase_; }
  [[nodiscard]] ScopedValue<Phase> enter(Phase phase) { return {phase_, phase}; }

  /// `thread` holds the one that is drawing this world, whose ticks may be running meanwhile.
  void keep_out(const std::atomic<std::thread::id>& thread) { drawing_thread_ = &thread; }

  void require_not_drawing() const;
  void require_readable() const;
  void require_changeable() const;

 private:
  Phase phase_ = Phase::between_ticks;
  const std::atomic<std::thread::id>* drawing_thread_ = nullptr;
};

}  // namespace tw::detail
