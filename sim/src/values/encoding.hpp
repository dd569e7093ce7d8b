// Values as bytes that hold nothing but the value, and are the same under every compiler.
// docs/file-format.md has the layout.
#pragma once

#include <span>
#include <vector>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/message.hpp>
#include <tickwork/sim/detail/bytes.hpp>

namespace tw::detail {

/// How deeply values may be nested. Only a type that holds a list of itself comes near it.
inline constexpr int max_value_depth = 512;

/// Encodes `count` consecutive values as a file holds them. Returns their own bytes if those are the encoding, and
/// otherwise a copy in `scratch`.
std::span<const std::byte> encoded(const TypeDescription& type, const void* values, std::size_t count, Bytes& scratch);

inline std::span<const std::byte> encoded(Message message, Bytes& scratch) {
  return encoded(message.type()->description(), message.bytes(), message.type()->size == 0 ? 0 : 1, scratch);
}

/// Like `encoded`, but returns the bytes that are hashed. A type that every compiler lays out alike keeps its padding,
/// as zeros.
std::span<const std::byte> live_bytes(const TypeDescription& type, const void* values, std::size_t count,
                                      Bytes& scratch);

/// Like `live_bytes`, but by the rules of format 1, which take the whole of a union, an optional or a variant.
std::span<const std::byte> format_1_bytes(TypeId type, const void* values, std::size_t count, Bytes& scratch);

}  // namespace tw::detail
