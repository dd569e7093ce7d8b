#include "wire/protocol.hpp"

#include <algorithm>

#include "wire/link.hpp"

namespace tw::net::detail {
namespace {

std::map<std::string, std::uint64_t> by_name(const std::vector<Desync::Part>& parts) {
  std::map<std::string, std::uint64_t> hashes;
  for (const auto& [name, hash] : parts) hashes[name] = hash;
  return hashes;
}

}  // namespace

Desync Desync::of(std::int64_t tick, const StateHashes& hashes) {
  constexpr std::size_t overhead = 16;
  Desync desync{tick, {}};
  std::size_t size = overhead;
  for (const auto& [name, hash] : hashes.parts) {
    size += name.size() + overhead;
    if (size > Link::max_record_bytes) break;
    desync.parts.push_back({name, hash});
  }
  return desync;
}

std::string Desync::difference_from(const StateHashes& hashes) const {
  return sanitise(differing_hashes(by_name(parts), by_name(of(tick, hashes).parts)));
}

void throw_unexpected_record() { throw Violation("a record is of no known kind, or out of place"); }

Bytes refusal_record(Cause cause, std::string_view why) {
  const std::string line = sanitise(why);
  return concat(Kind::refusal, cause, std::as_bytes(std::span(line)));
}

MatchError take_refusal(ByteReader& in) {
  const auto cause = std::min(in.take<Cause>(), Cause::bad_data);
  const ByteSpan why = in.take_rest();
  const std::string preface = cause == Cause::dropped ? "the host dropped this peer: " : "cannot join: ";
  return {cause, preface + sanitise({reinterpret_cast<const char*>(why.data()), why.size()})};
}

std::string sanitise(std::string_view text) {
  constexpr std::size_t longest = 1000;
  std::string line(text.substr(0, longest));
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
  return line;
}

}  // namespace tw::net::detail
