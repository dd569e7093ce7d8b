#pragma once

#include <cstdint>

#include <tickwork/runtime/time.hpp>

namespace tw {

/// Statistics of a networked ticker's connection. A host reports the ping and the loss of its worst peer.
struct NetworkStatus {
  Duration ping{};  ///< The round-trip time.
  double loss = 0;  ///< The share of recent packets that did not arrive, from 0 to 1.

  int input_delay = 0;     ///< Ticks until the local player's input takes effect.
  int rollback_depth = 0;  ///< How many ticks the latest rollback ran again.
  int max_rollback_depth = 0;
  std::int64_t rollbacks = 0;

  Duration played{};  ///< Wall time from the first tick to the end of the latest, which excludes the wait for players.

  /// The bytes that were handed to the transport and received from it, not counting the transport's own headers.
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
};

}  // namespace tw
