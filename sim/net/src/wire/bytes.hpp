// Numbers in packets: little-endian, and not aligned.
#pragma once

#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include <tickwork/runtime/error.hpp>

namespace tw::net::detail {

using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;

/// The other end has broken the protocol or a limit. The message says how.
class Violation : public Error {
 public:
  using Error::Error;
};

inline void append(Bytes& out, ByteSpan bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

template <class Number>
  requires std::is_scalar_v<Number>
void append(Bytes& out, Number number) {
  append(out, std::as_bytes(std::span(&number, 1)));
}

/// Concatenates numbers and byte ranges.
Bytes concat(const auto&... parts) {
  Bytes out;
  out.reserve(32);  // Without it GCC 12 warns, at -O3, of an overflow that cannot happen.
  (append(out, parts), ...);
  return out;
}

class ByteReader {
 public:
  explicit ByteReader(ByteSpan bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }
  ByteSpan take_rest() { return std::exchange(rest_, {}); }

  ByteSpan take(std::size_t size) {
    if (size > rest_.size()) throw Violation("a packet is cut short");
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }

  template <class Number>
  Number take() {
    Number number{};
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    return number;
  }

 private:
  ByteSpan rest_;
};

}  // namespace tw::net::detail
