// Decides whether a type can really be default-constructed. A template's constructor is compiled only where it is used,
// so a wrapper appears default-constructible even if the wrapped type is not. An app that never uses that constructor
// must still compile.
#pragma once

#include <array>
#include <bit>

#include <tickwork/runtime/detail/aggregate.hpp>

namespace tw::detail {

template <class T>
concept LacksDefault = std::is_class_v<T> && requires { sizeof(T); } && !std::is_default_constructible_v<T>;

/// Whether T is a template instance, outside the standard library, with an argument that has no default constructor. It
/// is asked of plain classes that have constructors of their own.
template <class T>
inline constexpr bool may_wrap_no_default = false;
template <template <class...> class Template, class... Types>
inline constexpr bool may_wrap_no_default<Template<Types...>> =
    (LacksDefault<Types> || ...) && !spelling_of<Template<Types...>>().starts_with("std::");

template <class T>
constexpr bool has_default() {
  if constexpr (!std::is_default_constructible_v<T>) {
    return false;
  } else if constexpr (!std::is_trivially_copyable_v<T> || std::is_trivially_default_constructible_v<T>) {
    return true;
  } else if constexpr (std::is_array_v<T>) {
    return has_default<std::remove_extent_t<T>>();
  } else if constexpr (HasNamedFields<T>) {
    // A field with no default constructor must have an initialiser, or T would not be default-constructible.
    return []<class... Fields>(TypeList<Fields...>) {
      return ((has_default<Fields>() || !std::is_default_constructible_v<Fields>) && ...);
    }(FieldTypes<T>{});
  } else {
    return !may_wrap_no_default<T>;
  }
}

/// A default-constructed T, or all zeros for a plain type that has no default constructor.
template <class T>
std::remove_const_t<T> blank() {
  if constexpr (has_default<std::remove_const_t<T>>()) {
    return T();
  } else {
    return std::bit_cast<std::remove_const_t<T>>(std::array<std::byte, sizeof(T)>{});
  }
}

}  // namespace tw::detail
