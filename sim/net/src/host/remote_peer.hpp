#pragma once

#include <tickwork/sim/replica.hpp>

#include "limits.hpp"
#include "wire/transfer.hpp"

namespace tw::net::detail {

/// A peer, as its host sees it.
struct RemotePeer {
  enum class Stage {
    awaiting_hello,
    awaiting_proof,  ///< It has been sent a challenge.
    admitted,        ///< It waits for the host to capture a state for it.
    streaming,       ///< It is sent the ticks after that state.
    desynced,
  };

  /// How many datagrams carry each record. A host's traffic has no budget, so a stall costs more than a copy does.
  static constexpr int copies = 6;

  RemotePeer(Transport& transport, Connection connection, NetworkStatus& traffic, Duration now)
      : link(transport, connection, copies, traffic, now), opened(now) {}

  Link link;
  Duration opened;
  Stage stage = Stage::awaiting_hello;
  Hello hello{};
  Challenge challenge{};
  std::optional<int> player;
  bool ready = false;          ///< It has loaded the state, and caught up.
  bool input_enabled = false;  ///< It has been told that its input counts.

  /// The host's state at the tick of this peer's desync, until packing begins.
  std::optional<Checkpoint> desync_state;
  bool awaits_packing = false;
  Upload upload;

  TokenBucket packet_budget{packet_rate};
};

}  // namespace tw::net::detail
