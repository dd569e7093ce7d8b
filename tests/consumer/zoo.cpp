// Plays the zoo, writes its save and its recording as NAME.save and NAME.recording, and prints its hashes. Given the
// name of another program's files too, it loads and replays those, and fails unless they give the same hashes.
//
//   zoo NAME [OTHER]

#include "zoo.hpp"

#include <iostream>

int main(int argc, char** argv) {
  const std::vector<std::string> names(argv + 1, argv + argc);
  tw::Simulation sim({.app = "zoo"});
  zoo::set_up(sim, 0x55 * argc);
  zoo::play(sim, 10);
  const std::uint64_t saved = sim.state_hash();
  sim.save(names.at(0) + ".save");
  sim.record(names.at(0) + ".recording");
  zoo::play(sim, 20);
  sim.stop_recording();
  const std::uint64_t ended = sim.state_hash();
  std::cout << saved << ' ' << ended << '\n';

  const tw::LoadReport report = sim.load(names.back() + ".save", {});
  if (sim.state_hash() != saved || !report.defaulted.empty() || !report.dropped.empty()) return 1;
  sim.replay(names.back() + ".recording");
  sim.step(100);
  return sim.state_hash() == ended ? 0 : 1;
}
