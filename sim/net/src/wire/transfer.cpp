#include "wire/transfer.hpp"

#include <fmt/format.h>

#include "wire/protocol.hpp"

namespace tw::net::detail {

void Upload::feed(Link& link) {
  constexpr std::size_t chunk_bytes = std::size_t{16} * 1024;
  while (bytes_ && link.backlog() < Link::window_bytes / 2) {
    const ByteSpan chunk = ByteSpan(*bytes_).subspan(pushed_, std::min(chunk_bytes, bytes_->size() - pushed_));
    link.push(concat(Kind::chunk, std::uint64_t{bytes_->size()}, chunk));
    pushed_ += chunk.size();
    if (pushed_ == bytes_->size()) bytes_.reset();
  }
}

std::optional<Bytes> Download::add(ByteReader& in) {
  const auto size = in.take<std::uint64_t>();
  if (size > limit_)
    throw Violation(fmt::format("its state has {} bytes, and MatchOptions::max_state_bytes is {}", size, limit_));
  append(bytes_, in.take_rest());
  if (bytes_.size() < size) return std::nullopt;
  return std::exchange(bytes_, {});
}

}  // namespace tw::net::detail
