// Everything that GCC, Clang and MSVC spell differently. What depends on the operating system is in system.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(_MSC_VER) && !defined(__clang__)
#define TICKWORK_MSVC
static_assert(_MSC_VER >= 1930, "Tickwork needs Visual Studio 2022 or later: older ones fuse arithmetic.");
#include <intrin.h>
#endif

#ifdef __MINGW32__
#include <cxxabi.h>
#include <cstdlib>
#include <new>
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define TICKWORK_X86_64
#endif

// Attributes. TICKWORK_INLINE_LAMBDA stands after a lambda's parameters.
#ifdef TICKWORK_MSVC
#define TICKWORK_ALWAYS_INLINE [[msvc::forceinline]]
#define TICKWORK_INLINE_LAMBDA [[msvc::forceinline]]
#define TICKWORK_NOINLINE [[msvc::noinline]]
#define TICKWORK_FLATTEN [[msvc::flatten]]
#define TICKWORK_HOT
#define TICKWORK_COLD
#define TICKWORK_MAY_ALIAS
#define TICKWORK_NO_ADDRESS_SANITIZER __declspec(no_sanitize_address)
#else
#define TICKWORK_ALWAYS_INLINE [[gnu::always_inline]]
#define TICKWORK_INLINE_LAMBDA __attribute__((always_inline))
#define TICKWORK_NOINLINE [[gnu::noinline]]
#define TICKWORK_FLATTEN [[gnu::flatten]]
#define TICKWORK_HOT [[gnu::hot]]
#define TICKWORK_COLD [[gnu::cold]]
#define TICKWORK_MAY_ALIAS [[gnu::may_alias]]
#define TICKWORK_NO_ADDRESS_SANITIZER [[gnu::no_sanitize_address]]
#endif

// The enclosing function's signature, and the text on either side of T in the signature of `spelling_of<T>`.
#ifdef TICKWORK_MSVC
#define TICKWORK_FUNCTION_TEXT __FUNCSIG__
#define TICKWORK_BEFORE_TYPE "spelling_of<"
#define TICKWORK_AFTER_TYPE ">(void)"
#else
#define TICKWORK_FUNCTION_TEXT __PRETTY_FUNCTION__
#define TICKWORK_BEFORE_TYPE "T = "
#define TICKWORK_AFTER_TYPE "]"
#endif

#ifdef _MSC_VER
#define TICKWORK_NO_UNIQUE_ADDRESS [[msvc::no_unique_address]]
#else
#define TICKWORK_NO_UNIQUE_ADDRESS [[no_unique_address]]
#endif

// PER_MODULE marks a variable of which each program and shared library has its own copy. SHARED_DATA marks a variable
// that the runtime library exports.
#ifdef _WIN32
#define TICKWORK_PER_MODULE
#else
#define TICKWORK_PER_MODULE [[gnu::visibility("hidden")]]
#endif
#if defined(_MSC_VER) && defined(TICKWORK_SHARED) && !defined(tickwork_runtime_EXPORTS)
#define TICKWORK_SHARED_DATA __declspec(dllimport)
#else
#define TICKWORK_SHARED_DATA
#endif

// A system's loop is compiled once for each instruction set, and chosen at run time. MSVC has no way to ask for that.
#if defined(TICKWORK_X86_64) && !defined(_MSC_VER)
#define TICKWORK_X86_CLONES
#define TICKWORK_AVX2 [[gnu::target("avx2")]]
#define TICKWORK_AVX512 [[gnu::target("avx512f,avx512vl,avx512dq,avx512bw")]]
#define TICKWORK_PROCESSOR_HAS(feature) __builtin_cpu_supports(feature)
#endif

// These keep the engine's share of a tick small in an app that is built without optimisation. The app's own code is
// left as it is, so its breakpoints and variables all work, and a debugger steps straight into it.
// GLUE marks a function of a line or two that is called for each entity. LEAF marks a longer one that calls only those.
#if defined(__OPTIMIZE__) || defined(TICKWORK_MSVC)  // MSVC does not say, and forces no inlining in a debug build.
#define TICKWORK_OPTIMISED
#define TICKWORK_GLUE
#define TICKWORK_LEAF
#elif defined(__clang__)
#define TICKWORK_GLUE TICKWORK_ALWAYS_INLINE
#define TICKWORK_LEAF
#else
#define TICKWORK_GLUE TICKWORK_ALWAYS_INLINE
#define TICKWORK_LEAF [[gnu::optimize("O2", "fp-contract=off", "no-tree-vectorize")]]
#endif

#if defined(__FP_FAST_FMA) || defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(_M_ARM64) || \
    (defined(TICKWORK_MSVC) && defined(__AVX2__))
#define TICKWORK_HAS_FMA
#endif

// The vectoriser of GCC 12.1 and 12.2 fuses in spite of -ffp-contract=off: see <tickwork/sim/detail/unfused.hpp>.
// UNFUSED marks a function that calls an app's lambda in the app's own instruction set.
#if !defined(__clang__) && __GNUC__ == 12 && __GNUC_MINOR__ < 3 && \
    (defined(TICKWORK_X86_64) || defined(__ARM_FEATURE_COMPLEX))
#define TICKWORK_GCC_FUSES
#define TICKWORK_NO_VECTORISER [[gnu::optimize("no-tree-vectorize")]]
#endif
#if defined(TICKWORK_GCC_FUSES) && defined(TICKWORK_HAS_FMA)
#define TICKWORK_UNFUSED TICKWORK_FLATTEN TICKWORK_NO_VECTORISER
#else
#define TICKWORK_UNFUSED
#endif

// Zeroes the padding of the object at a pointer. Clang has no such builtin: see padding.hpp.
#ifdef TICKWORK_MSVC
#define TICKWORK_CLEAR_PADDING __builtin_zero_non_value_bits
#elif __has_builtin(__builtin_clear_padding)
#define TICKWORK_CLEAR_PADDING __builtin_clear_padding
#endif

namespace tw::detail {

/// Starts loading the cache line at `address`.
inline void prefetch_line([[maybe_unused]] const void* address) {
#ifndef TICKWORK_MSVC
  __builtin_prefetch(address);
  asm volatile("");  // Otherwise GCC treats a function that only prefetches as having no effect, and drops its calls.
#elif defined(TICKWORK_X86_64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#else
  __prefetch(address);
#endif
}

/// Makes the optimiser assume that the memory at `address` is read and written at this point.
TICKWORK_ALWAYS_INLINE inline void escape(const void* address) {
#ifdef TICKWORK_MSVC
  static const void* volatile seen;
  seen = address;
  _ReadWriteBarrier();
#else
  asm volatile("" : : "r"(address) : "memory");
#endif
}

#ifdef TICKWORK_X86_64
inline std::int64_t read_time_stamp_counter() {
#ifdef TICKWORK_MSVC
  return static_cast<std::int64_t>(__rdtsc());
#else
  return static_cast<std::int64_t>(__builtin_ia32_rdtsc());
#endif
}
#endif

/// The calling thread's own T. Use it for a T with a destructor, because MinGW frees a `thread_local` before it
/// destroys it.
template <class T>
T& per_thread() {
#ifdef __MINGW32__
  thread_local T* object = nullptr;
  if (!object) {
    void* const room = std::malloc(sizeof(T));
    if (!room) throw std::bad_alloc();
    object = ::new (room) T();
    abi::__cxa_thread_atexit([](void* own) { static_cast<T*>(own)->~T(), std::free(own); }, object, nullptr);
  }
  return *object;
#else
  thread_local T object;
  return object;
#endif
}

}  // namespace tw::detail
