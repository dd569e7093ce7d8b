// Turns a lambda into a loop over a chunk, compiled once for each instruction set.
//
// Three things let the compiler vectorise it. Each column arrives as a `__restrict` parameter of the very function
// that holds the loop. `flatten` inlines the lambda and all that it calls. And what must not change in place is
// copied to a local and stored from there, so that the copy vanishes wherever the lambda overwrites it.
#pragma once

#include <utility>

#include <tickwork/sim/detail/fused_code.hpp>
#include <tickwork/sim/detail/term.hpp>
#include <tickwork/sim/input.hpp>
#include <tickwork/sim/parameters.hpp>
#include <tickwork/sim/tick.hpp>

namespace tw {
class World;
}

namespace tw::detail {

/// GCC does not split a copy of a union into its fields, and GLM's types are unions.
template <class T>
void copy_fields(T& to, const T& from) {
  if constexpr (std::is_base_of_v<glm::vec3, T> && sizeof(T) == sizeof(glm::vec3)) {
    to.x = from.x, to.y = from.y, to.z = from.z;
  } else if constexpr (std::is_base_of_v<glm::quat, T> && sizeof(T) == sizeof(glm::quat)) {
    to.x = from.x, to.y = from.y, to.z = from.z, to.w = from.w;
  } else {
    to = from;
  }
}

// An argument class makes one parameter's value for one row. It has the parameter's `term`, a constructor from the
// two pointers and the row, and `get`.

template <class T>
struct ReadArgument {
  static constexpr Term term{Role::read, component_id<T>()};
  ReadArgument(const void* in, void*, std::size_t row)
      : value(static_cast<const T*>(in)[std::is_empty_v<T> ? 0 : row]) {}
  const T& get() const { return value; }
  const T& value;
};

template <class T>
struct WriteArgument {
  static constexpr Term term{Role::write, writable_component_id<T>()};
  WriteArgument(const void*, void* out, std::size_t row) : value(static_cast<T*>(out)[std::is_empty_v<T> ? 0 : row]) {}
  T& get() const { return value; }
  T& value;
};

template <class T>
struct ReplaceArgument {
  static_assert(!std::is_empty_v<T>, "A tag has nothing to assign: select by it with tw::With<T>.");
  static constexpr Term term{Role::replace, writable_component_id<T>()};
  ReplaceArgument(const void* in, void* out, std::size_t row) : home(static_cast<T*>(out)[row]) {
    copy_fields(value, static_cast<const T*>(in)[row]);
  }
  ~ReplaceArgument() { copy_fields(home, value); }
  T& get() { return value; }
  T value{};
  T& home;
};

template <class T>
struct OutArgument : ReplaceArgument<T> {
  using ReplaceArgument<T>::ReplaceArgument;
  Out<T>& get() { return handle; }
  Out<T> handle = Access::make<Out<T>>(&this->value);
};

template <class T>
struct OptionalArgument {
  static constexpr Term term = [] {
    if constexpr (std::is_const_v<T>) {
      return Term{Role::optional_read, component_id<std::remove_const_t<T>>()};
    } else {
      return Term{Role::optional_write, writable_component_id<T>()};
    }
  }();
  OptionalArgument(const void* in, void* out, std::size_t row)
      : value(static_cast<T*>(std::is_const_v<T> ? const_cast<void*>(in) : out)) {
    if (value && !std::is_empty_v<T>) value += row;
  }
  T* get() const { return value; }
  T* value;
};

/// `Tick`, `Input`, `Jobs` and `World`: one object for all rows.
template <class T, Role SharedRole>
struct SharedArgument {
  static constexpr Term term{SharedRole, SharedRole == Role::read_resource ? type_id<Input> : nullptr};
  SharedArgument(const void* in, void* out, std::size_t)
      : value(*static_cast<T*>(std::is_const_v<T> ? const_cast<void*>(in) : out)) {}
  T& get() const { return value; }
  T& value;
};

template <class Handle>
struct HandleArgument {
  static constexpr Term term = Access::term_of<Handle>();
  HandleArgument(const void* in, void* out, std::size_t) : value(Access::make<Handle>(in, out)) {}
  Handle& get() { return value; }
  Handle value;
};

template <class T>
struct OutOf {
  using Type = void;
};
template <class T>
struct OutOf<Out<T>> {
  using Type = T;
};

template <class Parameter>
constexpr auto choose_argument() {
  using T = std::remove_cvref_t<Parameter>;
  using std::type_identity;
  constexpr bool mutable_reference = std::is_same_v<Parameter, T&>;
  if constexpr (std::is_same_v<T, Tick> || std::is_same_v<T, Input>) {
    static_assert(!mutable_reference, "Take the tick as `const tw::Tick&`, and the input as `const tw::Input&`.");
    return type_identity<SharedArgument<const T, std::is_same_v<T, Tick> ? Role::tick : Role::read_resource>>{};
  } else if constexpr (std::is_same_v<T, Jobs> || std::is_same_v<T, World>) {
    return type_identity<SharedArgument<T, std::is_same_v<T, Jobs> ? Role::jobs : Role::world>>{};
  } else if constexpr (!std::is_void_v<typename OutOf<T>::Type>) {
    return type_identity<OutArgument<typename OutOf<T>::Type>>{};
  } else if constexpr (Access::is_handle<T>) {
    return type_identity<HandleArgument<T>>{};
  } else if constexpr (std::is_pointer_v<T>) {
    return type_identity<OptionalArgument<std::remove_pointer_t<T>>>{};
  } else if constexpr (!mutable_reference) {
    static_assert(
        std::is_reference_v<Parameter> || std::is_same_v<T, Entity> || !std::is_class_v<T>,
        "A change to a component that is taken by value would be lost: take `T&` to write it, or `const T&`.");
    return type_identity<ReadArgument<T>>{};
  } else if constexpr (publish_as<T> != Publish::never) {
    return type_identity<ReplaceArgument<T>>{};  // A snapshot shares its blocks.
  } else {
    return type_identity<WriteArgument<T>>{};
  }
}

template <class Parameter>
using ArgumentFor = typename decltype(choose_argument<Parameter>())::type;

template <class>
using InPointer = const void* __restrict;
template <class>
using OutPointer = void* __restrict;

template <class... Parameters>
class Kernel {
 public:
  static_assert(sizeof...(Parameters) <= max_parameters, "A system may take at most 16 parameters: split it in two.");

  static constexpr std::array<Term, sizeof...(Parameters)> terms{ArgumentFor<Parameters>::term...};
  static constexpr bool per_entity = (is_per_entity(ArgumentFor<Parameters>::term.role) || ...);

  /// Calls `function` for each row.
  template <class F>
  static void run(F& function, const Call& call, [[maybe_unused]] Simd simd) {
    auto* loop = &loop_baseline<F>;
#ifdef __x86_64__
    static const bool avx512_is_exact = is_free_of_fused_arithmetic(reinterpret_cast<void*>(&loop_avx512<F>));
    if (simd != Simd::baseline) loop = simd == Simd::avx512 && avx512_is_exact ? &loop_avx512<F> : &loop_avx2<F>;
#endif
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      loop(function, call.rows, call.in[I]..., call.out[I]...);
    }(std::index_sequence_for<Parameters...>{});
  }

  /// Calls `function` for one row, with no promise that its arguments do not overlap.
  template <class F>
  static decltype(auto) run_row(F& function, [[maybe_unused]] const Call& call, [[maybe_unused]] std::size_t row = 0) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return function(ArgumentFor<Parameters>(call.in[I], call.out[I], row).get()...);
    }(std::index_sequence_for<Parameters...>{});
  }

 private:
#define TICKWORK_CHUNK_LOOP(name, ...)                                                                        \
  template <class F>                                                                                          \
  [[gnu::flatten, gnu::noinline, __VA_ARGS__]] static void name(                                              \
      F& __restrict function, std::size_t rows, InPointer<Parameters>... in, OutPointer<Parameters>... out) { \
    for (std::size_t row = 0; row < rows; ++row) function(ArgumentFor<Parameters>(in, out, row).get()...);    \
  }

  TICKWORK_CHUNK_LOOP(loop_baseline, gnu::hot)
#ifdef __x86_64__
  TICKWORK_CHUNK_LOOP(loop_avx2, gnu::target("avx2"))
  TICKWORK_CHUNK_LOOP(loop_avx512, gnu::target("avx512f,avx512vl,avx512dq,avx512bw"))
#endif
#undef TICKWORK_CHUNK_LOOP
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
  using Runner = Kernel<Parameters...>;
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
