// Reads the JSON of a glTF file. Nothing here copies a value, so a deep one cannot overflow the stack.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>

#include <tickwork/runtime/error.hpp>

namespace tw::detail::gltf {

using Json = nlohmann::json;

/// Returns a JSON null if `object` lacks the key. A loop treats null as an empty list.
inline const Json& member(const Json& object, std::string_view key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

inline const Json& extension(const Json& object, std::string_view name) {
  return member(member(object, "extensions"), name);
}

/// A member of a simple type, or `fallback` if it is absent.
template <class T>
T value_or(const Json& object, std::string_view key, const T& fallback) {
  const Json& value = member(object, key);
  return value.is_null() ? fallback : value.get<T>();
}

/// Converts an index, a count or a size. For any other value it throws an error that names `what`.
inline std::size_t to_integer(const Json& value, std::string_view what) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number >= 0 && number <= 0x1p53 && number == std::floor(number)) return static_cast<std::size_t>(number);
  throw Error(fmt::format("'{}' is missing, or is not a whole number", what));
}

inline std::size_t integer_at(const Json& object, std::string_view key) { return to_integer(member(object, key), key); }

inline std::optional<std::size_t> optional_integer(const Json& object, std::string_view key) {
  return member(object, key).is_null() ? std::nullopt : std::optional(integer_at(object, key));
}

/// A list of `N` numbers, or `fallback` if it is absent.
template <std::size_t N>
std::array<double, N> numbers_or(const Json& object, std::string_view key, const std::array<double, N>& fallback) {
  const Json& list = member(object, key);
  if (list.empty()) return fallback;
  if (list.size() != N) throw Error(fmt::format("a {} has {} numbers where it needs {}", key, list.size(), N));
  return list.get<std::array<double, N>>();
}

}  // namespace tw::detail::gltf
