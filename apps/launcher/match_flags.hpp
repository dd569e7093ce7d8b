#pragma once

#include <optional>
#include <string>

#include <tickwork/net.hpp>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's
class App;
}

namespace app {

struct Flags;

/// How a match is played. With neither a port nor an address to join, it is played alone.
struct MatchFlags {
  std::optional<std::uint16_t> port;
  std::optional<std::string> listen;
  std::optional<int> players;
  std::optional<int> max_players;
  std::optional<std::string> join;
  std::string password;
  std::string identity;
  bool spectate = false;
  bool bot = false;
  tw::net::MatchOptions options;
  double delay_ms = 0;
  double loss_percent = 0;

  bool connects() const { return port || join; }
};

void add_match_flags(CLI::App& parser, MatchFlags& flags);

/// Throws a `UsageError` for flags that do not go together.
void check_match_flags(const Flags& all);

}  // namespace app
