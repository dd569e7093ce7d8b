#pragma once

#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {

struct Push {
  float by;
};

class Recording : public testing::Test {
 protected:
  static std::unique_ptr<Simulation> make_drift(bool history, int objects) {
    auto sim = std::make_unique<Simulation>(SimulationOptions{.threads = 1, .history = history});
    Random random;
    for (int i = 0; i < objects; ++i) sim->spawn(Position{}, Sphere{random.unit()});
    sim->add_system("move", [](Events<Push> pushes, const Sphere& sphere, Position& position) {
      position.x += sphere.radius * (pushes.empty() ? 1 : pushes[0].by);
    });
    return sim;
  }

  void roll_back(std::int64_t ticks) const {
    const std::int64_t present = sim->moment().tick;
    MessageList input;
    input.push_back(Message::of(Push{static_cast<float>(present)}));
    sim->correct_input(present - ticks, input);
    sim->seek(present);
  }

  /// Ends the recording, and plays it with no history. Returns how many ticks that took.
  int expect_replay_to_end_alike() const {
    sim->stop_recording();
    const auto player = make_drift(false, 0);
    int ticks = 0;
    for (player->replay(file); player->replaying(); ++ticks) player->step();
    const auto opened = make_drift(false, 0);
    opened->open_replay(file);
    EXPECT_EQ(opened->replay_progress(), (ReplayProgress{0, ticks}));
    EXPECT_EQ(player->moment(), sim->moment());
    EXPECT_EQ(player->state_hash(), sim->state_hash());
    return ticks;
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "run.tw";
  std::unique_ptr<Simulation> sim = make_drift(true, 10);
};

}  // namespace tw::test
