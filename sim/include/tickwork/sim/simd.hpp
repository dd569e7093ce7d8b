#pragma once

#include <string_view>

namespace tw {

/// The instruction sets that each system's loop is compiled for. All give the same bits.
enum class Simd {
  automatic,  ///< The widest set that the processor has.
  baseline,   ///< The compiler's default target, and the only set outside x86-64.
  avx2,
  avx512,
};

/// Whether this processor supports the instruction set. Any thread.
bool is_supported(Simd simd);

/// "auto", "baseline", "avx2" or "avx512". Any thread.
std::string_view to_string(Simd simd);

}  // namespace tw
