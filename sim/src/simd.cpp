#include <array>

#include <tickwork/sim/simd.hpp>

namespace tw {

bool is_supported(Simd simd) {
#ifdef __x86_64__
  if (simd == Simd::avx2) return __builtin_cpu_supports("avx2");
  if (simd == Simd::avx512) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  }
#endif
  return simd == Simd::automatic || simd == Simd::baseline;
}

std::string_view to_string(Simd simd) {
  constexpr std::array<std::string_view, 4> names{"auto", "baseline", "avx2", "avx512"};
  return names.at(static_cast<std::size_t>(simd));
}

}  // namespace tw
