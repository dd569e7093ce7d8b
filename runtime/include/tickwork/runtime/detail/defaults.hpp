// Whether a type's default can be made. A template's constructor is compiled only where it is used, so a wrapper claims
// to have one even if what it wraps has none, and an app that never uses it must still compile.
#pragma once

#include <array>
#include <bit>

#include <tickwork/runtime/detail/aggregate.hpp>

namespace tw::detail {

template <class T>
concept LacksDefault = std::is_class_v<T> && requires { sizeof(T); } && !std::is_default_constructible_v<T>;

/// For a plain class with constructors of its own, which are not the standard library's.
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
    // One with no default at all has an initialiser here, or T would have none.
    return []<class... Fields>(TypeList<Fields...>) {
      return ((has_default<Fields>() || !std::is_default_constructible_v<Fields>) && ...);
    }(FieldTypes<T>{});
  } else {
    return !may_wrap_no_default<T>;
  }
}

/// Its default, or zeros if it is plain and has none.
template <class T>
std::remove_const_t<T> blank() {
  if constexpr (has_default<std::remove_const_t<T>>()) {
    return T();
  } else {
    return std::bit_cast<std::remove_const_t<T>>(std::array<std::byte, sizeof(T)>{});
  }
}

}  // namespace tw::detail
