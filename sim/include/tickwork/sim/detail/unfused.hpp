// Keeps GCC 12.1 and 12.2 from fusing multiplications and additions, which they do in spite of -ffp-contract=off
// wherever the instruction set allows: under AVX-512, and in an app that is built with FMA flags.
//
// Their vectoriser fuses when it packs neighbouring fields into one vector and finds a difference of products beside a
// sum, as in a rotation in the plane. No flag stops just that. So where they could fuse, the vectoriser is turned off,
// and turned on again only for a loop in which each lane is an entity and no two fields can be packed.
//
// With any other compiler, only `fuses_arithmetic` is used.
#pragma once

#include <cstring>

#include <tickwork/sim/detail/argument.hpp>

#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ == 12 && __GNUC_MINOR__ < 3
#define TICKWORK_GCC_FUSES
#endif

// Marks a function that calls an app's lambda in the app's own instruction set.
#if defined(TICKWORK_GCC_FUSES) && defined(__FP_FAST_FMA)
#define TICKWORK_UNFUSED [[gnu::flatten, gnu::optimize("no-tree-vectorize")]]
#else
#define TICKWORK_UNFUSED
#endif

namespace tw::detail {

/// Whether code in the calling file is fused, for whatever reason. Each file has its own, built with its flags.
[[maybe_unused]] static bool fuses_arithmetic() {
#if defined(__FP_FAST_FMA) || defined(__FMA__) || defined(__ARM_FEATURE_FMA)
  using Points = std::array<std::array<double, 2>, 8>;
  void (*volatile rotate)(Points&, double, double) = [](Points& points, double cos, double sin) {
    for (auto& point : points) point = {point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos};
  };
  Points points;
  points.fill({0.1, 0.1});
  rotate(points, 0.7, 0.7);
  return points[0][0] != 0;  // Two equal products cancel only if both are rounded.
#else
  return false;
#endif
}

/// Converts to any field that has this alignment, or for zero to any at all. Braces are elided around nested structs.
template <std::size_t Alignment>
struct AnyField {
  template <class Field>
    requires(!std::is_aggregate_v<Field> && (Alignment == 0 || alignof(Field) == Alignment))
  operator Field() const;
};

/// Whether all of a struct's fields are aligned alike, which is what it takes to vectorise a loop over it.
template <class T, class... Fields>
constexpr bool has_like_fields() {
  if constexpr (!std::is_aggregate_v<T> || !requires { T{Fields{}..., AnyField<0>{}}; }) {
    return true;
  } else if constexpr (requires { T{Fields{}..., AnyField<alignof(T)>{}}; }) {
    return has_like_fields<T, Fields..., AnyField<alignof(T)>>();
  } else {
    return false;
  }
}

/// An argument of a loop whose lanes are entities. Those that only read are as in any loop.
template <class Argument>
struct LaneArgument {
  static constexpr Role role = Argument::term.role;
  static constexpr bool suits_lanes =
      (is_per_entity(role) && !writes_column(role)) || role == Role::tick || role == Role::read_resource;

  Argument load() const { return {in, out, row}; }
  void store(std::uint64_t /*zero*/) const {}

  const void* in;
  void* out;
  std::size_t row;
};

/// One that writes works on a copy, and stores it word by word. Each word passes through an operation that changes
/// nothing but differs from its neighbour's, and unlike operations cannot be packed. `zero` must be opaque.
template <template <class, Role> class Argument, class T, Role WriteRole>
  requires(WriteRole == Role::write || WriteRole == Role::replace)
struct LaneArgument<Argument<T, WriteRole>> {
  static constexpr bool suits_lanes = [] {
    if constexpr (sizeof(T) <= 32 && alignof(T) <= 8 && std::is_copy_constructible_v<T> && !std::is_empty_v<T>) {
      return has_like_fields<T>();
    }
    return false;
  }();

  Argument<T, Role::write> load() {
    copy_words(copy, source(), 0);  // The compiler splits the copy into words only if it is made of them.
    return {nullptr, &copy, 0};
  }
  void store(std::uint64_t zero) const { copy_words(static_cast<T*>(out)[row], copy, static_cast<Word>(zero)); }

  const void* in;
  void* out;
  std::size_t row;
  T copy = source();

 private:
  const T& source() const { return static_cast<const T*>(WriteRole == Role::replace ? in : out)[row]; }

  using Word = std::conditional_t<alignof(T) <= 2, std::conditional_t<alignof(T) == 1, std::uint8_t, std::uint16_t>,
                                  std::conditional_t<alignof(T) == 4, std::uint32_t, std::uint64_t>>;

  static void copy_words(T& to, const T& from, Word zero) {
    const auto copy_word = [&](std::size_t index) {
      Word word = 0;
      std::memcpy(&word, reinterpret_cast<const std::byte*>(&from) + index * sizeof word, sizeof word);
      word = static_cast<Word>(index % 2 == 0 ? word | zero : word ^ zero);
      std::memcpy(reinterpret_cast<std::byte*>(&to) + index * sizeof word, &word, sizeof word);
    };
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (copy_word(I), ...);
    }(std::make_index_sequence<sizeof(T) / sizeof(Word)>{});
  }
};

}  // namespace tw::detail
