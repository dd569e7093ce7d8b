#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include <tickwork/sim/detail/bytes.hpp>

namespace tw::detail {

static_assert(std::endian::native == std::endian::little, "Files hold numbers as a little-endian processor does.");

inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20;

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// A destination for a file, or for the uncompressed stream inside one.
class ByteSink {
 public:
  virtual void write(std::span<const std::byte> bytes) = 0;

  void put(Number auto number) { write(std::as_bytes(std::span(&number, 1))); }
  void put_count(std::size_t count) { put(std::uint64_t{count}); }

  /// Writes the length, and then the bytes.
  void put_sized(std::span<const std::byte> bytes);
  void put_text(std::string_view text);

 protected:
  ~ByteSink() = default;
};

struct MemorySink final : ByteSink {
  void write(std::span<const std::byte> more) override { bytes.insert(bytes.end(), more.begin(), more.end()); }

  Bytes bytes;
};

}  // namespace tw::detail
