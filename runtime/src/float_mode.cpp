#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/float_mode.hpp>

#ifdef TICKWORK_X86_64
#include <xmmintrin.h>
#endif

namespace tw::detail {

#ifdef TICKWORK_X86_64

// Saving and setting the whole environment is slow, so the SSE control register is checked first. MinGW's functions
// leave out part of that register, so it is also set directly.
StandardFloatMode::StandardFloatMode() : outer_control_(_mm_getcsr()) {
  changed_ = (outer_control_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK;
  if (!changed_) return;
  std::fegetenv(&outer_);
  std::fesetenv(FE_DFL_ENV);
  _mm_setcsr(_MM_MASK_MASK);
}

StandardFloatMode::~StandardFloatMode() {
  if (!changed_) return;
  std::fesetenv(&outer_);
  _mm_setcsr(outer_control_);
}

#else

StandardFloatMode::StandardFloatMode() {
  std::fegetenv(&outer_);
  std::fesetenv(FE_DFL_ENV);
}

StandardFloatMode::~StandardFloatMode() { std::fesetenv(&outer_); }

#endif

}  // namespace tw::detail
