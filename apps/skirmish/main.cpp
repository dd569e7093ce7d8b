// Skirmish, a real-time strategy game. rules/ is the simulation, and display/ is all that one player sees and hears.
// docs/skirmish.md says how to play it, and where to start reading.
#include "common/arguments.hpp"
#include "common/machine.hpp"
#include "common/stop_signal.hpp"
#include "launcher/launcher.hpp"
#include "skirmish/display/display.hpp"
#include "skirmish/display/sounds.hpp"
#include "skirmish/rules/battle.hpp"
#include "skirmish/rules/players.hpp"

namespace skirmish {
namespace {

constexpr const char* program = "tickwork-skirmish";

app::Flags default_flags() {
  app::Flags flags{.hud = false, .shadows = true, .has_timeline = true};
  flags.simulation.tick_rate = tick_rate;
  flags.simulation.history_span = tw::Duration::max();  // The replay in the menu goes back to the start.
  flags.match.options.prediction = 0;                   // Lockstep suits a game of large ticks and few orders.
  flags.viewer.title = "Skirmish";
  flags.viewer.size = {960, 600};
  flags.viewer.steerable = false;
  flags.viewer.shortcuts.quit = flags.viewer.shortcuts.free_cursor = std::nullopt;  // Escape opens the menu.
  return flags;
}

/// A run that has no window and no limit would never end, so it votes to finish after the win.
Autopilot choose_autopilot(const app::Flags& flags) {
  if (flags.display != app::Display::window && !flags.loop.ticks && !flags.loop.duration)
    return {flags.match.bot, Vote::finish};
  return flags.match.bot ? Autopilot{true, Vote::rematch} : Autopilot{};
}

app::ReportFields describe(const Battle& battle) {
  constexpr std::array<std::string_view, 2> names{"red", "blue"};
  return {{"scene", "skirmish"},
          {"objects", battle.units},
          {"units", battle.units},
          {"seed", battle.seed},
          {"round", battle.round},
          {"red_points", battle.points[0]},
          {"blue_points", battle.points[1]},
          {"winner", battle.winner ? names[index(*battle.winner)] : "none"}};
}

void play(app::Flags& flags, std::uint32_t units) {
  app::Launcher launcher(program, flags);
  tw::Simulation sim(flags.simulation);
  tw::net::Match match(sim, launcher.match_options());
  set_up(sim, units, flags.simulation.seed);
  add_commands(match, sim, choose_autopilot(flags));

  const std::unique_ptr<tw::Viewer> viewer = launcher.make_viewer();
  if (viewer) show(*viewer, sim, match);
  const bool has_window = flags.display == app::Display::window;
  const auto run = [&] {
    tw::Loop loop = launcher.make_loop(viewer.get());
    const std::jthread sounds = has_window ? play_sounds(match, loop, *viewer) : std::jthread();
    launcher.run(loop);
  };

  launcher.begin(sim, &match);
  try {
    run();
  } catch (const tw::net::MatchError& error) {
    if (!has_window || flags.loop.ticks || sim.moment().tick == 0) throw;
    announce(*viewer, std::string(error.what()) + "\nThe computer takes over.");
    run();
  }
  launcher.finish([&] { return describe(sim.resource<Battle>()); });
}

void parse_and_play(int argc, const char* const* argv) {
  CLI::App parser("A real-time strategy game. Defaults are in brackets.", program);
  parser.option_defaults()->take_last();
  std::uint32_t units = 4000;
  app::add_number(parser, "--units", units, 2U, max_units, "Soldiers in both armies together (4000)");
  app::Flags flags = default_flags();
  app::add_flags(parser, flags);
  if (!app::parse(parser, argc, argv)) return;
  app::check_flags(flags);
  app::require_memory(units, bytes_per_unit);
  play(flags, units);
}

}  // namespace
}  // namespace skirmish

int main(int argc, char** argv) {
  return app::run_program(skirmish::program, [&] {
    app::stop_on_signal();
    skirmish::parse_and_play(argc, argv);
  });
}
