#include "launcher/connection.hpp"

#include <fmt/format.h>

namespace app {

void print_line(std::FILE* console, std::string_view line) {
  fmt::print(console, "{}\n", line);
  std::fflush(console);
}

void connect(tw::net::Match& match, const MatchFlags& flags, std::uint64_t seed, std::FILE* console) {
  if (!flags.connects()) return;
  tw::net::HostOptions hosting{.plays = !flags.spectate, .password = flags.password};
  hosting.players = flags.players.value_or(hosting.players);
  hosting.max_players = flags.max_players.value_or(hosting.max_players);

  std::unique_ptr<tw::net::Transport> transport =
      flags.join ? tw::net::connect(*flags.join)
                 : tw::net::listen(flags.listen.value_or(hosting.address), flags.port.value_or(0));
  if (flags.delay_ms > 0 || flags.loss_percent > 0) {
    const auto delay = std::chrono::round<tw::Duration>(std::chrono::duration<double, std::milli>(flags.delay_ms));
    transport = tw::net::impair(std::move(transport), {.delay = delay, .loss = flags.loss_percent / 100}, seed);
  }

  if (flags.join) {
    match.join({.spectate = flags.spectate, .password = flags.password, .identity = flags.identity},
               std::move(transport));
  } else {
    match.host(hosting, std::move(transport));
    print_line(console, "listening on " + match.status().address);
  }
}

}  // namespace app
