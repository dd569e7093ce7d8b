#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <tickwork/net/players.hpp>
#include <tickwork/net/transport.hpp>

namespace tw::net {

/// Each peer has its own. They need not agree.
struct MatchOptions {
  /// How many ticks to run ahead of what the host has confirmed, up to 120. With 0 it is lockstep, and needs no
  /// history.
  int prediction = 8;

  /// Ticks until local input takes effect, up to 120. More are added where the ping is too long for the prediction.
  int input_delay = 0;

  /// How long a correction takes to be eased out on screen. With zero, objects jump.
  Duration smoothing = std::chrono::milliseconds(150);

  /// End the run on this tick, once it is confirmed. On a host, that ends it for all.
  std::optional<std::int64_t> last_tick{};

  /// How long the other end may be silent, from 0.1 to 30 seconds.
  Duration timeout = std::chrono::seconds(5);

  /// Hash the ticks whose number this power of two divides. With 0, each tick up to 256 KiB of state, and fewer above
  /// that.
  int hash_interval = 0;

  std::filesystem::path desync_folder = ".";  ///< Where a peer that desyncs saves both states.

  /// The most that a state from the host may take, packed or loaded.
  std::size_t max_state_bytes = std::size_t{1} << 30;

  /// A host tells this who comes and goes, and why, in a line for a log. It is called on the ticking thread.
  std::function<void(std::string_view)> on_news{};
};

struct HostOptions {
  std::uint16_t port = default_port;  ///< With 0 the system picks one, which `Match::status` gives.
  std::string address = "127.0.0.1";  ///< Only this machine can reach that. "0.0.0.0" is all of its networks.
  int players = 1;                    ///< The first tick waits until this many are in, the host included.
  int max_players = net::max_players;
  int max_spectators = 16;  ///< Up to 64.
  bool plays = true;        ///< The host is a player. Otherwise it is a server.
  std::string password{};
};

struct JoinOptions {
  std::string address = "127.0.0.1";  ///< "HOST:PORT", or "HOST" for the default port.
  bool spectate = false;
  std::string password{};

  /// A secret. Whoever joins the same address with it again is the same player, even from another process. If it is
  /// empty, the `Match` makes one up, and keeps it for as long as it lives.
  std::string identity{};
};

}  // namespace tw::net
