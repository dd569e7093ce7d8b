#include "stress/match.hpp"

#include <fmt/format.h>

#include "scenes/hunt.hpp"

namespace stress {
namespace {

void print_news(std::FILE* news, std::string_view line) {
  fmt::print(news, "{}\n", line);
  std::fflush(news);
}

}  // namespace

std::unique_ptr<tw::net::Match> make_match(const Options& options, tw::Simulation& sim, std::FILE* news) {
  tw::net::MatchOptions chosen = options.match.options;
  chosen.on_news = [news](std::string_view line) { print_news(news, line); };
  if (options.match.connects()) chosen.last_tick = options.loop.ticks;
  auto match = std::make_unique<tw::net::Match>(sim, chosen);
  if (options.match.bot) {
    match->add_input([bot = scenes::Bot(options.simulation.seed), &self = *match](const tw::Input&) mutable {
      return bot.steer(self.status().player.value_or(0));
    });
  } else {
    match->add_input(scenes::steer_by_controls);
  }
  return match;
}

void connect(const Options& options, tw::net::Match& match, std::FILE* news) {
  const MatchFlags& flags = options.match;
  if (!flags.connects()) return;
  tw::net::HostOptions hosting{.plays = !flags.spectate, .password = flags.password};
  hosting.players = flags.players.value_or(hosting.players);
  hosting.max_players = flags.max_players.value_or(hosting.max_players);

  std::unique_ptr<tw::net::Transport> transport =
      flags.join ? tw::net::connect(*flags.join)
                 : tw::net::listen(flags.listen.value_or(hosting.address), flags.port.value_or(0));
  if (flags.delay_ms > 0 || flags.loss_percent > 0) {
    const auto delay = std::chrono::round<tw::Duration>(std::chrono::duration<double, std::milli>(flags.delay_ms));
    transport = tw::net::impair(std::move(transport), {.delay = delay, .loss = flags.loss_percent / 100},
                                options.simulation.seed);
  }

  if (flags.join) {
    match.join({.spectate = flags.spectate, .password = flags.password, .identity = flags.identity},
               std::move(transport));
  } else {
    match.host(hosting, std::move(transport));
    print_news(news, "listening on " + match.status().address);
  }
}

}  // namespace stress
