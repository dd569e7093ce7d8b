// Turns a lambda into a loop over a chunk, compiled once for each instruction set.
//
// Two things let the compiler vectorise it. Each column arrives as a `__restrict` parameter of the very function that
// holds the loop, and `flatten` inlines the lambda and all that it calls.
#pragma once

#include <exception>
#include <utility>

#include <tickwork/runtime/detail/block.hpp>
#include <tickwork/sim/detail/lane.hpp>
#include <tickwork/sim/detail/unfused.hpp>

namespace tw::detail {

template <class T, class>
using Repeat = T;
template <class>
using InPointer = const void* __restrict;
template <class>
using OutPointer = void* __restrict;

/// Whether a lambda can reach nothing through its captures, so that its calls cannot depend on each other.
template <class F>
inline constexpr bool captures_no_pointer = alignof(F) < alignof(void*);

template <Writing How, class... Parameters>
class Kernel {
  template <class Parameter>
  using Argument = ArgumentFor<Parameter, How>;

 public:
  static_assert(sizeof...(Parameters) <= max_parameters, "A system may take at most 16 parameters: split it in two.");

  static constexpr std::array<Term, sizeof...(Parameters)> terms{Argument<Parameters>::term...};
  static constexpr bool per_entity = (is_per_entity(Argument<Parameters>::term.role) || ...);

  /// Calls `function` for each row, in vector instructions where it can.
  template <class F>
  static void run(F& function, const Call& call, Simd simd) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      choose_loop<F>(call, simd)(function, call.rows, call.in[I]..., call.out[I]...);
    }(std::index_sequence_for<Parameters...>{});
  }

  /// Calls `function` for each row, with no promise that its arguments do not overlap what else it touches.
  template <class F>
  TICKWORK_UNFUSED static void run_in_order(F& function, const Call& call) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      loop_in_order(function, call.rows, call.in[I]..., call.out[I]...);
    }(std::index_sequence_for<Parameters...>{});
  }

  template <class F>
  TICKWORK_UNFUSED static decltype(auto) run_once(F& function, const Call& call) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return function(Argument<Parameters>(call.in[I], call.out[I], 0).get()...);
    }(std::index_sequence_for<Parameters...>{});
  }

 private:
  template <class F>
  static void loop_in_order(F& function, std::size_t rows, Repeat<const void*, Parameters>... in,
                            Repeat<void*, Parameters>... out) {
    for (std::size_t row = 0; row < rows; ++row) function(Argument<Parameters>(in, out, row).get()...);
  }

  template <class F>
  static auto* choose_loop([[maybe_unused]] const Call& call, [[maybe_unused]] Simd simd) {
#ifdef TICKWORK_OPTIMISED
#if defined(TICKWORK_GCC_FUSES) && defined(TICKWORK_OPENMP_SIMD)
    if constexpr (captures_no_pointer<std::remove_const_t<F>> &&
                  (LaneArgument<Argument<Parameters>>::suits_lanes && ...)) {
#ifdef TICKWORK_X86_CLONES
      if (!call.serial && simd == Simd::avx512) return &lanes_avx512<F>;
#endif
#ifdef TICKWORK_HAS_FMA
      if (!call.serial) return &lanes_baseline<F>;
#endif
    }
#elif defined(TICKWORK_X86_CLONES) && !defined(TICKWORK_GCC_FUSES)
    if (simd == Simd::avx512) return &loop_avx512<F>;
#endif
#ifdef TICKWORK_X86_CLONES
    if (simd != Simd::baseline) return &loop_avx2<F>;
#endif
#endif
    return &loop_baseline<F>;  // Without optimisation the others would be no faster, and only take time to compile.
  }

#define TICKWORK_CHUNK_LOOP(name, attribute)                                                                  \
  template <class F>                                                                                          \
  TICKWORK_UNFUSED TICKWORK_FLATTEN TICKWORK_NOINLINE attribute static void name(                             \
      F& __restrict function, std::size_t rows, InPointer<Parameters>... in, OutPointer<Parameters>... out) { \
    for (std::size_t row = 0; row < rows; ++row) function(Argument<Parameters>(in, out, row).get()...);       \
  }

  TICKWORK_CHUNK_LOOP(loop_baseline, TICKWORK_HOT)
#ifdef TICKWORK_X86_CLONES
  TICKWORK_CHUNK_LOOP(loop_avx2, TICKWORK_AVX2)
  TICKWORK_CHUNK_LOOP(loop_avx512, TICKWORK_AVX512)
#endif
#undef TICKWORK_CHUNK_LOOP

#if defined(TICKWORK_GCC_FUSES) && defined(TICKWORK_OPENMP_SIMD)
// The loop that unfused.hpp describes. No exception may leave an `omp simd` loop, so the first is thrown after it. The
// compiler cannot tell that `zero` is 0, because it does not know how many rows a chunk may have.
#define TICKWORK_LANE_LOOP(name, attribute)                                                                   \
  template <class F>                                                                                          \
  TICKWORK_FLATTEN TICKWORK_NOINLINE TICKWORK_NO_VECTORISER attribute static void name(                       \
      F& __restrict function, std::size_t rows, InPointer<Parameters>... in, OutPointer<Parameters>... out) { \
    const std::uint64_t zero = rows / (chunk_rows + 1);                                                       \
    std::exception_ptr error;                                                                                 \
    _Pragma("omp simd") for (std::size_t row = 0; row < rows; ++row) {                                        \
      try {                                                                                                   \
        run_lane(function, row, zero, in..., out...);                                                         \
      } catch (...) {                                                                                         \
        if (!error) error = std::current_exception();                                                         \
      }                                                                                                       \
    }                                                                                                         \
    if (error) std::rethrow_exception(error);                                                                 \
  }

// It is not an error if the cost model leaves a loop scalar.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wopenmp-simd"

  /// This is a separate function, because a variable in the body of an `omp simd` loop would be kept in memory.
  template <class F>
  static void run_lane(F& function, std::size_t row, std::uint64_t zero, Repeat<const void*, Parameters>... in,
                       Repeat<void*, Parameters>... out) {
    [&](LaneArgument<Argument<Parameters>>&&... arguments) {
      function(arguments.load().get()...);
      (arguments.store(zero), ...);
    }({in, out, row}...);
  }

  TICKWORK_LANE_LOOP(lanes_baseline, TICKWORK_HOT)
#ifdef TICKWORK_X86_CLONES
  TICKWORK_LANE_LOOP(lanes_avx512, TICKWORK_AVX512)
#endif
#undef TICKWORK_LANE_LOOP
#pragma GCC diagnostic pop
#endif
};

/// The kernel of a lambda or a function, and whether a call may change what it captured.
template <class F>
struct Signature {
  static_assert(sizeof(F) == 0,
                "A system must be a lambda or a function whose parameters have named types, not `auto`.");
};
template <class F>
  requires requires { &F::operator(); }
struct Signature<F> : Signature<decltype(&F::operator())> {};

template <class R, bool Noexcept, class... Parameters>
struct Signature<R (*)(Parameters...) noexcept(Noexcept)> {
  using Runner = Kernel<Writing::to_new_block, Parameters...>;
  using InPlaceRunner = Kernel<Writing::in_place, Parameters...>;
  using Result = R;
  static constexpr bool is_mutable = false;
};
template <class R, class F, bool Noexcept, class... Parameters>
struct Signature<R (F::*)(Parameters...) const noexcept(Noexcept)> : Signature<R (*)(Parameters...)> {};
template <class R, class F, bool Noexcept, class... Parameters>
struct Signature<R (F::*)(Parameters...) noexcept(Noexcept)> : Signature<R (*)(Parameters...)> {
  static constexpr bool is_mutable = !std::is_empty_v<F>;
};

}  // namespace tw::detail
