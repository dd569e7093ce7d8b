#include <tickwork/runtime/detail/float_mode.hpp>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace tw::detail {
namespace {

/// A quick test, as saving and setting the whole environment is slow on x86-64.
bool is_known_to_be_standard() {
#ifdef __x86_64__
  return (_mm_getcsr() | _MM_EXCEPT_MASK) == (_MM_MASK_MASK | _MM_EXCEPT_MASK);
#else
  return false;
#endif
}

}  // namespace

StandardFloatMode::StandardFloatMode() : changed_(!is_known_to_be_standard()) {
  if (!changed_) return;
  std::fegetenv(&outer_);
  std::fesetenv(FE_DFL_ENV);
}

StandardFloatMode::~StandardFloatMode() {
  if (changed_) std::fesetenv(&outer_);
}

}  // namespace tw::detail
