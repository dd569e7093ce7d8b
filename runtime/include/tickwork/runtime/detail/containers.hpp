// The supported container types, and type-erased access to their contents.
#pragma once

#include <array>
#include <optional>
#include <variant>

#include <tickwork/runtime/description.hpp>
#include <tickwork/runtime/detail/defaults.hpp>
#include <tickwork/runtime/string.hpp>

namespace tw::detail {

/// Each specialisation has a `kind`, and lists its element types in `Holds`. Except for arrays, it also has the
/// functions of `ContainerAccess`.
template <class T>
struct Container;

template <class T>
concept IsContainer = requires { Container<T>::kind; };

template <class T, std::size_t Count>
struct FixedArray {
  static constexpr TypeKind kind = TypeKind::array;
  static constexpr std::size_t count = Count;
  using Holds = TypeList<T>;
};

template <class T, std::size_t Count>
struct Container<T[Count]> : FixedArray<T, Count> {};  // NOLINT(modernize-avoid-c-arrays)
template <class T, std::size_t Count>
struct Container<std::array<T, Count>> : FixedArray<T, Count> {};

template <class T>
struct Container<List<T>> {
  static constexpr TypeKind kind = TypeKind::list;
  using Holds = TypeList<T>;

  static Contents read(const List<T>& list) {
    const ListBuffer* buffer = ListAccess::buffer(list);
    return {list.data(), list.size(), 0, buffer, buffer ? sizeof *buffer + buffer->capacity * sizeof(T) : 0};
  }
  static void* reset(List<T>& list, std::size_t size) {
    list.clear();
    list.resize(size);
    return edit(list);
  }
  static void* edit(List<T>& list) { return list.edit().data(); }
};

template <>
struct Container<String> {
  static constexpr TypeKind kind = TypeKind::text;
  using Holds = TypeList<char>;

  static Contents read(const String& text);
  static void* reset(String& text, std::size_t size);
  static void* edit(String& text);
};

template <class Owner, TypeKind Kind>
struct StandardList {
  using Element = typename Owner::value_type;
  static constexpr TypeKind kind = Kind;
  using Holds = TypeList<Element>;

  static Contents read(const Owner& list) {
    return {list.data(), list.size(), 0, list.data(), list.capacity() * sizeof(Element)};
  }
  static void* reset(Owner& list, std::size_t size) {
    list = Owner(size, blank<Element>());
    return list.data();
  }
  static void* edit(Owner& list) { return list.data(); }
};

template <class T>
  requires(!std::is_same_v<T, bool>)
struct Container<std::vector<T>> : StandardList<std::vector<T>, TypeKind::list> {};
template <>
struct Container<std::string> : StandardList<std::string, TypeKind::text> {};

template <class T>
struct Container<std::optional<T>> {
  static constexpr TypeKind kind = TypeKind::optional;
  using Holds = TypeList<T>;

  static Contents read(const std::optional<T>& optional) {
    return optional ? Contents{std::addressof(*optional), 1} : Contents{};
  }
  static void* reset(std::optional<T>& optional, std::size_t size) {
    optional.reset();
    if (size > 0) optional.emplace(blank<T>());
    return edit(optional);
  }
  static void* edit(std::optional<T>& optional) { return const_cast<void*>(read(optional).first); }
};

template <class... Types>
struct Container<std::variant<Types...>> {
  using Variant = std::variant<Types...>;
  static constexpr TypeKind kind = TypeKind::variant;
  using Holds = TypeList<Types...>;

  /// The contents are empty if the variant's index is out of range.
  static Contents read(const Variant& variant) {
    const void* held = [&]<std::size_t... I>(std::index_sequence<I...>) {
      const void* found = nullptr;
      static_cast<void>(((found = std::get_if<I>(&variant)) || ...));
      return found;
    }(std::index_sequence_for<Types...>{});
    return {held, held ? 1U : 0U, variant.index()};
  }
  static void* reset(Variant& variant, std::size_t index) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      ((index == I ? void(variant.template emplace<I>(blank<Types>())) : void()), ...);
    }(std::index_sequence_for<Types...>{});
    return edit(variant);
  }
  static void* edit(Variant& variant) { return const_cast<void*>(read(variant).first); }
};

template <class T>
concept HasAllocator = requires { typename T::allocator_type; };

template <class T>
inline constexpr ContainerAccess container_access{
    [](const void* object) { return Container<T>::read(*static_cast<const T*>(object)); },
    [](void* object, std::size_t choice) { return Container<T>::reset(*static_cast<T*>(object), choice); },
    [](void* object) { return Container<T>::edit(*static_cast<T*>(object)); }, HasAllocator<T>};

}  // namespace tw::detail
