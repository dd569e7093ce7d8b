// Finds the fields of an aggregate. Brace initialisation counts them, a structured binding reaches them, and the
// compiler names each when it spells a pointer to it.
//
// A structured binding of the wrong size is a hard error, so every case that could cause one is ruled out first.
#pragma once

#include <array>
#include <cstdlib>
#include <type_traits>
#include <utility>

#include <tickwork/runtime/detail/arity.hpp>
#include <tickwork/runtime/detail/spelling.hpp>

namespace tw::detail {

/// Whether T is an unnamed struct or union, whose members may count as those of the enclosing struct.
template <class T>
constexpr bool is_unnamed() {
  if constexpr (std::is_class_v<T> || std::is_union_v<T>) {
    const std::string_view name = spelling_of<T>();
    return name.ends_with(')') || name.ends_with("<unnamed union>") || name.ends_with("<unnamed struct>") ||
           name.ends_with("<unnamed-tag>");
  }
  return false;
}

/// Converts to any element of `Owner` that a structured binding can name.
template <class Owner, std::size_t = 0>
struct Initialiser {
  template <class Element>
  operator Element() const {
    std::abort();  // It is never called, but Clang wants a body for a local type.
  }

 private:  // Private, because if it were deleted Clang would go on to the element's own first member.
  template <class Element>
    requires(std::is_base_of_v<Element, Owner> || is_unnamed<Element>())
  operator Element() const;
};

/// Counts the fields of an aggregate that has one which `{}` cannot initialise. In braces, an array would take one
/// initialiser for each element. Parentheses do not allow that, so they are used to check that there is no array.
template <class T, std::size_t... I>
constexpr std::size_t count_by_initialisers(std::index_sequence<I...>) {
  constexpr std::size_t count = sizeof...(I);
  if constexpr (requires { T{Initialiser<T, I>{}...}; } && !requires { T{Initialiser<T, I>{}..., Initialiser<T>{}}; }) {
    constexpr bool has_more = requires { T{Initialiser<T, I>{}..., {}}; };
    return !has_more && (count == 1 || std::is_constructible_v<T, Initialiser<T, I>...>) ? count : 0;
  } else if constexpr (count < max_fields && count < sizeof(T)) {
    return count_by_initialisers<T>(std::make_index_sequence<count + 1>{});
  }
  return 0;
}

/// How many names a structured binding of the aggregate takes, or 0 if such a binding might not compile.
template <class T, std::size_t Count = 0>
constexpr std::size_t count_fields() {
  if constexpr (Arity<Count>::template initialises<T, Initialiser<T>>) {
    if constexpr (Count < max_fields) return count_fields<T, Count + 1>();
  } else if constexpr (!Arity<Count>::template initialises<T>) {
    return count_by_initialisers<T>(std::index_sequence<>{});
  } else if constexpr (!requires { requires Arity<Count + 1>::template initialises<T>; }) {
    return Count;
  }
  return 0;
}

/// Storage for a T that is never constructed, used only for the addresses of its fields. It is never written, and so
/// takes no memory.
template <class T>
union Phantom {
  constexpr Phantom() : nothing() {}
  ~Phantom()
    requires std::is_trivially_destructible_v<T>
  = default;
  constexpr ~Phantom() {}  // NOLINT(modernize-use-equals-default): that would be deleted

  char nothing;
  T object;
};

template <class T>
inline constinit Phantom<T> phantom;

template <class... Types>
struct TypeList {};

struct TakeTypes {
  template <class... Fields>
  constexpr TypeList<Fields...> operator()(const Fields&...) const {
    return {};
  }
};

struct TakeAddresses {
  template <class... Fields>
  constexpr std::array<const void*, sizeof...(Fields)> operator()(const Fields&... fields) const {
    return {static_cast<const void*>(__builtin_addressof(fields))...};
  }
};

template <class T>
using FieldTypes = decltype(Arity<count_fields<T>()>::visit(phantom<T>.object, TakeTypes{}));

/// Compilers disagree on whether a packed or volatile field has an address, so such a field is treated as having none.
template <class T, class... Fields>
constexpr bool all_are_addressable(TypeList<Fields...>) {
  return ((alignof(Fields) <= alignof(T) && !std::is_volatile_v<Fields>) && ...);
}

template <class T>
constexpr auto take_phantom_addresses() {
  return Arity<count_fields<T>()>::visit(phantom<T>.object, TakeAddresses{});
}

/// Binding a reference to a bit-field makes a copy. That reads the phantom, which a constant expression may not do.
template <class T>
concept HasNoBitField = requires { typename std::bool_constant<take_phantom_addresses<T>().empty()>; };

/// A structured binding of a tuple-like type uses its `get`, and not its fields.
template <class T>
concept BindsToFields = std::is_class_v<T> && std::is_aggregate_v<T> && !requires { std::tuple_size<T>::value; };

template <class T>
concept HasNamedFields =
    BindsToFields<T> && (count_fields<T>() > 0) && all_are_addressable<T>(FieldTypes<T>{}) && HasNoBitField<T>;

/// Clang takes a pointer into an object as a template argument only if it is wrapped.
struct FieldPointer {
  const void* pointer;
};

template <class T>
inline constexpr auto phantom_fields = take_phantom_addresses<T>();

/// A string whose last word is the name of a field.
template <class T, std::size_t Index>
inline constexpr const char* field_text = text_with<FieldPointer{phantom_fields<T>[Index]}>();

}  // namespace tw::detail
