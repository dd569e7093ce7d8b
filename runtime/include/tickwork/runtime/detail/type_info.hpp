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

template <class T>
concept BytesOnly = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

/// Data whose bytes are all there is to it, so that it can be copied, hashed and saved as they are.
template <class T>
concept Plain = BytesOnly<T> && alignof(T) <= max_plain_alignment;

template <class T>
constexpr void check_alignment() {
  static_assert(alignof(T) <= max_plain_alignment,
                "Tickwork aligns what it stores to at most 64 bytes, a cache line: use alignas(64) or less.");
}

/// Each program and each shared library has one of these, so its address tells them apart.
[[gnu::visibility("hidden")]] inline constexpr char this_module = 0;

struct TypeInfo {
  std::string_view spelling;  ///< The compiler's, or the type's own `stable_name`.
  std::size_t size;           ///< Zero for an empty tag.
  Publish publish;
  void (*clear_padding)(std::byte*);  ///< Null for a type that is not plain.
  std::string_view cpp_name;          ///< The compiler's spelling.
  const char* module;

  /// The spelling without the anonymous namespaces and enclosing functions, on which compilers disagree.
  std::string name() const;
};

/// Whether two descriptions, from different modules, are of one type.
bool describe_one_type(const TypeInfo& a, const TypeInfo& b);

/// Names a type. Within a module each type has one description, so the address decides. A shared library that hides
/// its symbols has descriptions of its own, which are matched by name.
class TypeId {
 public:
  constexpr TypeId(const TypeInfo* info = nullptr) : info_(info) {}

  constexpr const TypeInfo* operator->() const { return info_; }
  constexpr explicit operator bool() const { return info_ != nullptr; }

  /// A key for caches, in which one type may stand once for each module.
  const void* address() const { return info_; }

  bool operator==(const TypeId& other) const {
    if (info_ == other.info_ || !*this || !other) return info_ == other.info_;
    return info_->module != other->module && describe_one_type(*info_, *other.info_);
  }

 private:
  const TypeInfo* info_;
};

template <class T>
constexpr auto spelling_of() {
  const std::string_view function = __PRETTY_FUNCTION__;
  const std::size_t start = function.find("T = ") + 4;
  return function.substr(start, function.size() - 1 - start);
}

template <class T>
constexpr TypeInfo describe() {
  constexpr std::string_view name = spelling_of<T>();
  TypeInfo info{name, std::is_empty_v<T> ? 0 : sizeof(T), publish_as<T>, nullptr, name, &this_module};
  if constexpr (requires { std::string_view(T::stable_name); }) info.spelling = T::stable_name;
  if constexpr (Plain<T>) info.clear_padding = &clear_padding<T>;
  return info;
}

template <class T>
inline constexpr TypeInfo type_info = describe<T>();

template <class T>
inline constexpr TypeId type_id = &type_info<std::remove_cvref_t<T>>;

}  // namespace tw::detail
