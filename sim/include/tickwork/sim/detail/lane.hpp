// The arguments of a loop whose lanes are entities.
//
// A loop over structs stays scalar if a field is loaded or stored in a branch, as memory with gaps cannot be masked. So
// each small component is copied whole to a local, the lambda works on that, and all of it is stored again. Branches
// then become selections between registers.
#pragma once

#include <cstring>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/sim/detail/argument.hpp>

namespace tw::detail {

/// Converts to any field that `Accepts<Field>::value` lets through. Braces are elided around nested structs.
template <template <class> class Accepts>
struct AnyField {
  template <class Field>
    requires(!std::is_aggregate_v<Field> && Accepts<Field>::value)
  operator Field() const;
};

template <class T, template <class> class Accepts, class... Fields>
constexpr bool all_fields() {
  if constexpr (!std::is_aggregate_v<T>) {
    return Accepts<T>::value;
  } else if constexpr (!requires { T{Fields{}..., AnyField<std::is_object>{}}; }) {
    return true;
  } else if constexpr (requires { T{Fields{}..., AnyField<Accepts>{}}; }) {
    return all_fields<T, Accepts, Fields..., AnyField<Accepts>>();
  } else {
    return false;
  }
}

/// A component as an array of words.
template <class T>
class Words {
  template <class Field>
  using AlignedAlike = std::bool_constant<alignof(Field) == alignof(T)>;
  template <class Field>
  using OfFloats = std::bool_constant<std::is_same_v<Field, float> || std::is_base_of_v<glm::vec2, Field> ||
                                      std::is_base_of_v<glm::vec3, Field> || std::is_base_of_v<glm::quat, Field>>;

 public:
  using Word = std::conditional_t<alignof(T) <= 2, std::conditional_t<alignof(T) == 1, std::uint8_t, std::uint16_t>,
                                  std::conditional_t<alignof(T) == 4, std::int32_t, std::uint64_t>>;

  /// Whether it is small, and all its fields are aligned alike, which is what it takes to vectorise a loop over it.
  static constexpr bool suit_lanes = [] {
    if constexpr (sizeof(T) <= 32 && alignof(T) <= 8 && std::is_trivially_copy_constructible_v<T> &&
                  std::is_trivially_copyable_v<T> && !std::is_empty_v<T>) {
      return all_fields<T, AlignedAlike>();
    }
    return false;
  }();

  /// The compiler splits a copy into words only if it is made of them. It sees through `std::min` and `std::max`, which
  /// choose between addresses, only if each word has its field's type.
  static void load(T& to, const T& from) {
    using Typed = std::conditional_t<alignof(T) == 4 && all_fields<T, OfFloats>(), float, Word>;
    copy<Typed>(to, from, [](Typed word, std::size_t) { return word; });
  }

  /// With a `zero` that is opaque, each word passes through an operation that changes nothing but differs from its
  /// neighbour's. Different operations cannot be packed into one vector, which unfused.hpp relies on.
  static void store(T& to, const T& from, Word zero) {
    copy<Word>(to, from, [zero](Word word, std::size_t index) {
      return static_cast<Word>(index % 2 == 0 ? word | zero : word ^ zero);
    });
  }

 private:
  template <class Unit>
  static void copy(T& to, const T& from, const auto& change) {
    const auto copy_word = [&](std::size_t index) {
      using Aliasing TICKWORK_MAY_ALIAS = Unit;
      reinterpret_cast<Aliasing*>(&to)[index] = change(reinterpret_cast<const Aliasing*>(&from)[index], index);
    };
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (copy_word(I), ...);
    }(std::make_index_sequence<sizeof(T) / sizeof(Unit)>{});
  }
};

/// The general case: an argument that is not copied to a local, and is made as in any other loop.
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

template <class T>
  requires Words<T>::suit_lanes
struct LaneArgument<ReadArgument<T>> {
  static constexpr bool suits_lanes = true;

  ReadArgument<T> load() {
    Words<T>::load(copy, static_cast<const T*>(in)[row]);
    return {&copy, nullptr, 0};
  }
  void store(std::uint64_t /*zero*/) const {}

  const void* in;
  void* out;
  std::size_t row;
  T copy = static_cast<const T*>(in)[row];
};

template <template <class, Role> class Argument, class T, Role WriteRole>
  requires(WriteRole == Role::write || WriteRole == Role::replace)
struct LaneArgument<Argument<T, WriteRole>> {
  static constexpr bool suits_lanes = Words<T>::suit_lanes;

  Argument<T, Role::write> load() {
    Words<T>::load(copy, source());
    return {nullptr, &copy, 0};
  }
  void store(std::uint64_t zero) const {
    Words<T>::store(static_cast<T*>(out)[row], copy, static_cast<typename Words<T>::Word>(zero));
  }

  const void* in;
  void* out;
  std::size_t row;
  T copy = source();

 private:
  const T& source() const { return static_cast<const T*>(WriteRole == Role::replace ? in : out)[row]; }
};

}  // namespace tw::detail
