// The records that a host and a peer exchange. docs/architecture.md has their order.
#pragma once

#include <array>
#include <map>
#include <string>

#include <tickwork/net/match_error.hpp>
#include <tickwork/net/players.hpp>
#include <tickwork/sim/replica.hpp>

#include "wire/bytes.hpp"

namespace tw::net::detail {

/// Raise it with any change to the records, or to what a tick computes. A link's packets, the start of `hello` and all
/// of `refusal` must stay as they are, so that other versions can be told why they are refused.
inline constexpr std::uint32_t protocol_version = 1;

using Cause = MatchError::Cause;

/// The first byte of a record.
enum class Kind : std::uint8_t {  // NOLINT(readability-enum-initial-value): the gap is for more kinds
  hello,
  refusal,
  challenge,
  proof,
  welcome,
  chunk,          ///< A piece of a state or of a program.
  ready,          ///< The peer has caught up.
  input_enabled,  ///< From the next tick on, the peer's input counts.
  /// Confirms a tick, with the entries since the last one. This and `end` may carry the hash of the tick before.
  tick,
  desync,
  end,

  // Entries.
  joined,
  returned,
  left,
  first_channel = 32,
};

inline constexpr std::size_t max_channels = 256 - static_cast<std::size_t>(Kind::first_channel);

constexpr Kind kind_of_channel(std::size_t channel) {
  return static_cast<Kind>(static_cast<std::size_t>(Kind::first_channel) + channel);
}

/// One part of a tick's input: a player joins, leaves, or has sent a value.
struct Entry {
  Kind kind;
  int player;
  Bytes value{};

  bool operator==(const Entry&) const = default;
};
using Entries = std::vector<Entry>;

/// A value that a player has sent, and the first tick that may have it.
struct TimedEntry {
  std::int64_t tick;
  Entry entry;
};

/// The part of a state's hash that is sent. It misses one desync in four billion, until the next hashed tick.
constexpr std::uint32_t short_hash(const StateHashes& hashes) { return static_cast<std::uint32_t>(hashes.total); }

using Digest = std::array<std::uint8_t, 32>;

struct Hello {
  std::string app;
  Digest program;
  Digest identity;
  bool spectates;
  std::optional<int> former_player;  ///< The peer's number in its last match, which this one may continue.
};

struct Challenge {
  std::array<std::uint8_t, 16> salt;
  Digest nonce;
};

struct Welcome {
  std::int64_t tick;  ///< The tick of the state that follows.
  std::optional<int> player;

  void describe_fields(Fields& field) const {
    field("tick", tick).range(0, 1e18);
    field("player", player).range(0, max_players - 1);
  }
};

/// A peer's report, and the host's answer.
struct Desync {
  struct Part {
    std::string name;
    std::uint64_t hash;
  };

  std::int64_t tick;
  std::vector<Part> parts;  ///< Empty if the host no longer has that tick. Otherwise its state follows.

  /// Makes a report with as many parts as a record can hold.
  static Desync of(std::int64_t tick, const StateHashes& hashes);

  /// The names of the parts whose hashes differ from `hashes`.
  std::string difference_from(const StateHashes& hashes) const;
};

template <class Body>
Bytes record_of(Kind kind, const Body& body) {
  return concat(kind, to_bytes(body));
}

/// Decodes the rest of a record. Throws a `Violation` if it is not a valid `Body`.
template <class Body>
Body take_body(ByteReader& in) {
  try {
    return from_bytes<Body>(in.take_rest());
  } catch (const Error& error) {
    throw Violation(error.what());
  }
}

/// Throws the `Violation` for a record of an unknown kind, or one that is not allowed at this stage.
[[noreturn]] void throw_unexpected_record();

Bytes refusal_record(Cause cause, std::string_view why);
MatchError take_refusal(ByteReader& in);

/// Truncates text from the network and replaces its control characters, so that it is safe in a line of a log.
std::string sanitise(std::string_view text);

}  // namespace tw::net::detail
