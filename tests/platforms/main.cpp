// Prints two hashes for each game: that of its save, and that of its last tick. Every platform must print the same.
//
//   tickwork-probe play FOLDER    plays each game, and leaves its save and its recording there
//   tickwork-probe open FOLDER    plays on from each save that is there
//
// Each fails unless the recording ends alike.

#include <fmt/format.h>

#include <tickwork/runtime/detail/text.hpp>

#include "consumer/zoo.hpp"
#include "platforms/numbers.hpp"
#include "scenes/hunt.hpp"
#include "skirmish/rules/battle.hpp"

namespace {

constexpr int ticks_before_save = 40;
constexpr int ticks_after_save = 80;

/// Plays that many ticks, with the game's input.
using Play = std::function<void(int)>;

struct Game {
  std::string name;
  std::function<Play(tw::Simulation&)> set_up;
};

Play without_input(tw::Simulation& sim) {
  return [&sim](int ticks) { sim.step(ticks); };
}

Play set_up_hunt(tw::Simulation& sim) {
  scenes::hunt.build(sim, {500});
  const auto match = std::make_shared<tw::net::Match>(sim);
  match->add_input(
      [&sim](const tw::Input&) { return scenes::Steer{static_cast<std::int8_t>(sim.moment().tick % 100), -20}; });
  return [match](int ticks) { tw::run(*match, {.unpaced = true, .ticks = ticks}); };
}

/// The armies have met before the recording starts.
Play set_up_skirmish(tw::Simulation& sim) {
  sim.set_tick_rate(skirmish::tick_rate);
  skirmish::set_up(sim, 600, 1);
  sim.step(700);
  return without_input(sim);
}

std::vector<Game> all_games() {
  std::vector<Game> games;
  for (const scenes::Scene* scene : scenes::all()) {
    const std::uint32_t objects = scene->flat() ? scene->default_objects : 2100;  // Two chunks and a bit.
    games.push_back({std::string(scene->name), [=](tw::Simulation& sim) {
                       scene->build(sim, {objects});
                       return without_input(sim);
                     }});
  }
  games.push_back({"hunt", set_up_hunt});
  games.push_back({"skirmish", set_up_skirmish});
  games.push_back({"numbers", [](tw::Simulation& sim) { return numbers::set_up(sim), without_input(sim); }});
  games.push_back({"zoo", [](tw::Simulation& sim) -> Play {
                     zoo::set_up(sim, 0x55);
                     return [&sim](int ticks) { zoo::play(sim, ticks); };
                   }});
  return games;
}

void probe(const Game& game, const std::filesystem::path& folder, bool writes) {
  const std::filesystem::path save = folder / (game.name + ".save");
  const std::filesystem::path recording = folder / (game.name + ".recording");
  tw::Simulation sim({.threads = writes ? 3 : 1, .inline_below = {}});
  const Play play = game.set_up(sim);
  if (writes) {
    sim.record(recording);
    play(ticks_before_save);
    sim.save(save);
  } else if (const tw::LoadReport report = sim.load(save, {}); !report.defaulted.empty() || !report.dropped.empty()) {
    throw tw::Error("the save of " + game.name + " has other fields than this program");
  }
  const std::uint64_t saved = sim.state_hash();
  play(ticks_after_save);
  const std::uint64_t ended = sim.state_hash();
  fmt::print("{} {:016x} {:016x}\n", game.name, saved, ended);

  sim.stop_recording();
  sim.replay(recording);
  sim.step(ticks_before_save + ticks_after_save);
  if (sim.state_hash() != ended) throw tw::Error("the recording of " + game.name + " ends on another hash");
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 2 || (words[0] != "play" && words[0] != "open"))
    throw tw::Error("it takes play or open, and a folder");
  for (const Game& game : all_games()) probe(game, tw::detail::to_path(words[1]), words[0] == "play");
} catch (const std::exception& error) {
  fmt::print(stderr, "tickwork-probe: {}\n", error.what());
  return 1;
}
