#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <tickwork/net/players.hpp>
#include <tickwork/net/transport.hpp>

namespace tw::net {

/// The settings of one machine's `Match`. Machines in the same match may use different settings.
struct MatchOptions {
  /// How many ticks to run ahead of what the host has confirmed, up to 120. With 0 the match runs in lockstep, and
  /// needs no history.
  int prediction = 8;

  /// Ticks until local input takes effect, up to 120. More are added where the ping is too long for the prediction.
  int input_delay = 0;

  /// How long the visible error after a rollback takes to be eased out. With zero, objects jump.
  Duration smoothing = std::chrono::milliseconds(150);

  /// End the run on this tick, once it is confirmed. On a host, that ends it for all.
  std::optional<std::int64_t> last_tick{};

  /// How long the other end may be silent, from 0.1 to 30 seconds.
  Duration timeout = std::chrono::seconds(5);

  /// Hash the ticks whose number is a multiple of this power of two, to detect desyncs. With 0, every tick is hashed
  /// for a state of up to 256 KiB, and fewer ticks for a larger one.
  int hash_interval = 0;

  std::filesystem::path desync_folder = ".";  ///< Where a peer that desyncs saves both states.

  /// The largest state that is accepted from the host, both packed and loaded.
  std::size_t max_state_bytes = std::size_t{1} << 30;

  /// A host calls this with a line for a log when a peer joins or leaves, with the reason. It is called on the ticking
  /// thread.
  std::function<void(std::string_view)> on_log{};
};

/// The settings of `Match::host`.
struct HostOptions {
  std::uint16_t port = default_port;  ///< With 0 the system picks one, which `Match::status` gives.
  /// The default accepts only this machine. "0.0.0.0" listens on all of its networks.
  std::string address = "127.0.0.1";
  int players = 1;  ///< The first tick waits until this many are in, the host included.
  int max_players = net::max_players;
  int max_spectators = 16;  ///< Up to 64.
  bool plays = true;        ///< The host is a player. Otherwise it is a server.
  std::string password{};
};

/// The settings of `Match::join`.
struct JoinOptions {
  std::string address = "127.0.0.1";  ///< "HOST:PORT", or "HOST" for the default port.
  bool spectate = false;
  std::string password{};

  /// A secret that identifies the player. Whoever joins the same address with it again is the same player, even from
  /// another process. If it is empty, the `Match` generates one and keeps it for its own lifetime.
  std::string identity{};
};

}  // namespace tw::net
