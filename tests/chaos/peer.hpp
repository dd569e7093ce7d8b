#pragma once

#include <tickwork/net.hpp>

#include "chaos/game.hpp"
#include "chaos/notice_log.hpp"

namespace tw::chaos {

/// A resource that shows whether each player's commands arrived once and in order.
struct Arrivals {
  std::array<std::uint32_t, net::max_players> last_serial{};
  std::uint32_t out_of_order = 0;
};

/// One machine in a match, with random options. It is the host, a guest, or neither for a replay.
struct Peer {
  Peer(Random& random, std::int64_t last_tick, const std::filesystem::path& desync_folder);

  /// Posts a control or a command, or rebinds an action. Any one thread.
  void play(Random& random);

  Simulation sim;
  net::Match match;
  NoticeLog notices{match, true};
  Bindings bindings;
  std::uint32_t last_serial = 0;  ///< Of the commands that it has posted.
};

net::Conditions random_conditions(Random& random);

}  // namespace tw::chaos
