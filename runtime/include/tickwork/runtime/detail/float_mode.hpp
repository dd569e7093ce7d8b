#pragma once

#include <cfenv>

namespace tw::detail {

/// While this object lives, its thread rounds to nearest, keeps subnormal numbers and traps on nothing, whatever mode
/// the host program has set. Audio libraries, and programs that are linked with -ffast-math, set flush-to-zero.
class StandardFloatMode {
 public:
  StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;
  ~StandardFloatMode();

 private:
  [[maybe_unused]] bool changed_ = false;  // These two are for x86-64.
  [[maybe_unused]] unsigned outer_control_ = 0;
  std::fenv_t outer_{};
};

}  // namespace tw::detail
