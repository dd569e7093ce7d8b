#include "launcher/match_flags.hpp"

#include "common/arguments.hpp"
#include "launcher/flags.hpp"

namespace app {

void add_match_flags(CLI::App& parser, MatchFlags& flags) {
  using tw::net::max_players;
  add_number<std::uint16_t>(parser, "--host", flags.port, 0, UINT16_MAX, "Host a match on this port, or on any with 0")
      ->type_name("PORT");
  parser.add_option("--listen", flags.listen, "The address to host on; 0.0.0.0 for all (127.0.0.1)")
      ->type_name("ADDRESS");
  add_number(parser, "--players", flags.players, 1, max_players, "Start when this many are in, the host included (1)");
  add_number(parser, "--max-players", flags.max_players, 1, max_players, "Refuse more than this many (16)");
  parser.add_option("--join", flags.join, "Join a match")->type_name("ADDRESS:PORT");
  parser.add_option("--password", flags.password, "Of the match")->type_name("TEXT");
  parser.add_option("--identity", flags.identity, "A secret by which to come back as the same player")
      ->type_name("TEXT");
  parser.add_flag("--spectate", flags.spectate, "Watch, and do not play; with --host, be a server");
  parser.add_flag("--bot", flags.bot, "Let a bot play for this player");
  add_number(parser, "--prediction", flags.options.prediction, 0, 120,
             fmt::format("The most ticks to predict, or 0 for lockstep ({})", flags.options.prediction))
      ->type_name("TICKS");
  add_number(parser, "--input-delay", flags.options.input_delay, 0, 120, "The least ticks to delay input by (0)")
      ->type_name("TICKS");
  add_number(parser, "--net-delay", flags.delay_ms, 0.0, 2000.0, "Delay this program's packets, each way (0)")
      ->type_name("MS");
  add_number(parser, "--net-loss", flags.loss_percent, 0.0, 100.0, "Lose some of them, each way (0)")
      ->type_name("PERCENT");
}

void check_match_flags(const Flags& all) {
  const auto refuse_if = [](bool holds, const char* why) {
    if (holds) throw UsageError(why);
  };
  const MatchFlags& flags = all.match;
  refuse_if(flags.port && flags.join, "--host and --join do not go together: use one");
  refuse_if(!flags.port && (flags.listen || flags.max_players || (flags.players && !flags.join)),
            "--listen, --players and --max-players are for a host: add --host PORT");
  refuse_if(!flags.connects() && (flags.spectate || flags.delay_ms > 0 || flags.loss_percent > 0),
            "--spectate, --net-delay and --net-loss need a connection: add --host or --join");
  refuse_if(flags.players > flags.max_players.value_or(tw::net::max_players),
            "--players is more than --max-players: lower it");
  refuse_if(flags.connects() && !all.replay.empty(), "a replay needs no network: leave --host and --join out");
  refuse_if(flags.join && !all.load.empty(), "the state comes from the host: leave --load out");
  refuse_if(flags.join && !flags.spectate && flags.options.prediction > 0 && all.history_mib == 0,
            "prediction needs history: leave --history 0 out, or add --prediction 0");
}

}  // namespace app
