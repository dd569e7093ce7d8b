// What compiled code needs to know about a user's type.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include <tickwork/runtime/detail/describe.hpp>

namespace tw::detail {

/// Whether snapshots carry a component: not at all, with its current value, or with its previous tick's value as well.
enum class Publish { never, latest, blended };

template <class T>
inline constexpr Publish publish_as = Publish::never;

inline constexpr std::size_t max_plain_alignment = 64;

template <class T>
concept BytesOnly = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

/// Data that consists only of its bytes, so that it can be copied, hashed and saved as bytes.
template <class T>
concept Plain = BytesOnly<T> && alignof(T) <= max_plain_alignment;

/// What a world or a queue can hold: plain data, or a struct with lists and text.
template <class T>
concept Storable = !std::is_pointer_v<T> && can_store<T>();

#define TICKWORK_STORABLE                                                                                              \
  "plain data, tw::List, tw::String, std::vector, std::string, and optionals, variants, arrays and structs of those. " \
  "One with a list or text also needs a default constructor, and `describe_fields` if it is no aggregate."

template <class T>
constexpr void check_alignment() {
  static_assert(alignof(T) <= max_plain_alignment,
                "Tickwork aligns what it stores to at most 64 bytes, a cache line: use alignas(64) or less.");
}

/// Each program and each shared library has one of these, so its address tells them apart.
TICKWORK_PER_MODULE inline constexpr char this_module = 0;

/// The operations that replace `memcpy` for a type that owns memory. The first three work on `count` contiguous values.
struct Lifecycle {
  void (*construct)(void* at, std::size_t count);
  void (*construct_copies)(void* at, const void* from, std::size_t count);
  void (*destroy)(void* at, std::size_t count);
  void (*copy)(void* to, const void* from);
  void (*move)(void* to, void* from);
};

template <class T>
inline constexpr Lifecycle lifecycle_of{
    [](void* at, std::size_t count) { std::uninitialized_value_construct_n(static_cast<T*>(at), count); },
    [](void* at, const void* from, std::size_t count) {
      std::uninitialized_copy_n(static_cast<const T*>(from), count, static_cast<T*>(at));
    },
    [](void* at, std::size_t count) { std::destroy_n(static_cast<T*>(at), count); },
    [](void* to, const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); },
    [](void* to, void* from) { *static_cast<T*>(to) = std::move(*static_cast<T*>(from)); }};

struct TypeInfo {
  std::size_t size;                      ///< Zero for an empty tag.
  const Lifecycle* lifecycle = nullptr;  ///< Null unless the type is storable and owns memory.
  Publish publish;
  std::size_t alignment;
  void (*clear_padding)(std::byte*) = nullptr;  ///< Null for a type that is not plain.
  const TypeDescription& (*description)();
  const NameParts* name_parts;
  std::string_view spelling;  ///< The compiler's spelling, or the type's own `stable_name`.
  std::string_view cpp_name;  ///< The compiler's spelling.
  const char* module;

  const std::string& name() const { return description().name; }

  /// The type's name in files of format 1. For a type with template arguments, it differs between compilers.
  std::string format_1_name() const;
};

/// Whether two `TypeInfo`s from different modules describe the same type.
bool is_same_type(const TypeInfo& a, const TypeInfo& b);

/// Identifies a type. Within a module each type has one `TypeInfo`, so addresses are compared. A shared library that
/// hides its symbols has its own copies, which are matched by name.
class TypeId {
 public:
  constexpr TypeId(const TypeInfo* info = nullptr) : info_(info) {}

  constexpr const TypeInfo* operator->() const { return info_; }
  constexpr explicit operator bool() const { return info_ != nullptr; }

  /// A key for caches. One type may have a different key in each module.
  const void* address() const { return info_; }

  bool operator==(const TypeId& other) const {
    if (info_ == other.info_ || !*this || !other) return info_ == other.info_;
    return info_->module != other->module && is_same_type(*info_, *other.info_);
  }

 private:
  const TypeInfo* info_;
};

template <class T>
constexpr TypeInfo make_type_info() {
  TypeInfo info{.size = std::is_empty_v<T> ? 0 : sizeof(T),
                .publish = publish_as<T>,
                .alignment = alignof(T),
                .description = &description_of<T>,
                .name_parts = &name_parts<T>,
                .spelling = spelling_of<T>(),
                .cpp_name = spelling_of<T>(),
                .module = &this_module};
  if constexpr (HasStableName<T>) info.spelling = T::stable_name;
  if constexpr (spelling_of<T>().find("long") != std::string_view::npos) static_cast<void>(&long_name_registered<T>);
  if constexpr (Plain<T>) {
    info.clear_padding = &clear_padding<T>;
  } else if constexpr (!std::is_trivially_copyable_v<T> && can_store<T>()) {
    info.lifecycle = &lifecycle_of<T>;
  }
  return info;
}

template <class T>
inline constexpr TypeInfo type_info = make_type_info<T>();

template <class T>
inline constexpr TypeId type_id = &type_info<std::remove_cvref_t<T>>;

}  // namespace tw::detail
