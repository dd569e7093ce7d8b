// Values on their way into the world are packed without gaps. A value that owns memory is packed as its address, and is
// later moved from there.
#pragma once

#include <cstring>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

constexpr std::size_t packed_size_of(TypeId type) { return type->lifecycle ? sizeof(void*) : type->size; }

/// The packed size of a type, without the `TypeId` that is slow to compile.
template <class T>
inline constexpr std::size_t packed_size_of_one = std::is_trivially_copyable_v<T> ? sizeof(T) : sizeof(void*);

template <class... Values>
inline constexpr std::size_t packed_size =
    (std::size_t{0} + ... + (std::is_empty_v<Values> ? 0 : packed_size_of_one<Values>));

/// What to pack for a `const T&`: the reference itself for plain data, or else a copy to move from.
template <class T>
using Packable = std::conditional_t<std::is_trivially_copyable_v<T>, const T&, T>;

template <class T>
void pack_one(std::byte* bytes, const T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    std::memcpy(bytes, &value, packed_size<T>);
  } else {
    const void* address = &value;
    std::memcpy(bytes, static_cast<const void*>(&address), sizeof address);
  }
}

template <class... Values>
void pack([[maybe_unused]] std::byte* bytes, const Values&... values) {
  ((detail::pack_one(bytes, values), bytes += packed_size<Values>), ...);
}

/// Reads a plain value from bytes that need not be aligned.
template <class T>
T unpack(const std::byte* bytes) {
  T value{};
  std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
  return value;
}

/// Returns the address of a packed value.
inline void* unpacked(TypeId type, const std::byte* bytes) {
  void* address = const_cast<std::byte*>(bytes);
  if (type->lifecycle) std::memcpy(static_cast<void*>(&address), bytes, sizeof address);
  return address;
}

}  // namespace tw::detail
