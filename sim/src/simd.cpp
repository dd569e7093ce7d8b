#include <array>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/sim/simd.hpp>

namespace tw {

bool is_supported(Simd simd) {
#ifdef TICKWORK_X86_CLONES
  if (simd == Simd::avx2) return TICKWORK_PROCESSOR_HAS("avx2");
  if (simd == Simd::avx512) {
    return TICKWORK_PROCESSOR_HAS("avx512f") && TICKWORK_PROCESSOR_HAS("avx512vl") &&
           TICKWORK_PROCESSOR_HAS("avx512dq") && TICKWORK_PROCESSOR_HAS("avx512bw");
  }
#endif
  return simd == Simd::automatic || simd == Simd::baseline;
}

std::string_view to_string(Simd simd) {
  constexpr std::array<std::string_view, 4> names{"auto", "baseline", "avx2", "avx512"};
  return names.at(static_cast<std::size_t>(simd));
}

}  // namespace tw
