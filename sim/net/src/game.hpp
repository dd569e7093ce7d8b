#pragma once

#include <tickwork/net/detail/channel.hpp>
#include <tickwork/net/options.hpp>

#include "wire/protocol.hpp"

namespace tw::net::detail {

/// The app's side of a match: its simulation, and what its players can send.
struct Game {
  Simulation& sim;
  MatchOptions options;
  Replica replica{sim};
  std::vector<Channel> channels{};
  std::optional<int> former_player{};  ///< The local player's number in the last session that had one.

  std::int64_t present() const { return sim.moment().tick; }
  const Players& players() const { return sim.resource<Players>(); }

  /// The channels, systems and types, which must be the same on every peer.
  std::vector<ProgramPart> program() const;

  /// Throws if a system takes local input, which never reaches it through a match.
  void require_no_local_input() const;

  /// Whether the message is one of the events that a window posts.
  static bool is_local_input(Message message);

  /// The input of a tick. Throws a `Violation` for an entry that no player may send.
  MessageList messages_of(std::span<const Entry> entries) const;
  void check(const Entry& entry) const { messages_of({&entry, 1}); }
};

}  // namespace tw::net::detail
