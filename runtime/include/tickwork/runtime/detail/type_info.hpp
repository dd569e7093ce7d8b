// What compiled code needs to know about a user's type.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include <tickwork/runtime/detail/padding.hpp>

namespace tw::detail {

/// Whether snapshots carry a component: not at all, as it is now, or with its value of a tick before as well.
enum class Publish { never, latest, blended };

template <class T>
inline constexpr Publish publish_as = Publish::never;

inline constexpr std::size_t max_plain_alignment = 64;

/// Data whose bytes are all there is to it, so that it can be copied, hashed and saved as they are.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && alignof(T) <= max_plain_alignment;

struct TypeInfo {
  std::string_view spelling;  ///< The compiler's, or the type's own `stable_name`.
  std::size_t size;           ///< Zero for an empty tag.
  Publish publish;
  void (*clear_padding)(std::byte*);  ///< Null for a type that is not plain.

  /// The spelling without the anonymous namespaces and enclosing functions, on which compilers disagree.
  std::string name() const;
};

using TypeId = const TypeInfo*;

template <class T>
constexpr auto spelling_of() {
  if constexpr (requires { std::string_view(T::stable_name); }) {
    return std::string_view(T::stable_name);
  } else {
    const std::string_view function = __PRETTY_FUNCTION__;
    const std::size_t start = function.find("T = ") + 4;
    return function.substr(start, function.size() - 1 - start);
  }
}

template <class T>
constexpr TypeInfo describe() {
  TypeInfo info{spelling_of<T>(), std::is_empty_v<T> ? 0 : sizeof(T), publish_as<T>, nullptr};
  if constexpr (Plain<T>) info.clear_padding = &clear_padding<T>;
  return info;
}

template <class T>
inline constexpr TypeInfo type_info = describe<T>();

template <class T>
inline constexpr TypeId type_id = &type_info<std::remove_cvref_t<T>>;

}  // namespace tw::detail
