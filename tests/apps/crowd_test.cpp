// Animation under every way of moving through time.
#include "scenes/crowd.hpp"
#include "render/fixtures.hpp"
#include "scenes/crowd_models.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

/// Sets everyone running.
struct Alarm {
  int code = 0;
};

class CrowdInTime : public testing::Test {
 protected:
  CrowdInTime() {
    viewer.set_model(scenes::crowd_figure, scenes::make_crowd_figure());
    viewer.stage().lighting() = {.shadows = true, .shadow_map_size = 128};
  }

  /// At five ticks a second, so that a few of them span clips' changes and the turn of a minute.
  static std::unique_ptr<Simulation> build() {
    auto sim = std::make_unique<Simulation>(SimulationOptions{.tick_rate = 5, .threads = 1, .history = true});
    scenes::crowd.build(*sim, {6});
    sim->add_system("alarm", [](const Tick& tick, Events<Alarm> alarms, Animation& animation) {
      if (!alarms.empty()) animation.play({.clip = "Run", .start = tick.time}, std::chrono::seconds(2));
    });
    return sim;
  }

  Image look_at(Simulation& sim) { return viewer.capture({.snapshot = sim.publish()}); }

  UnlitViewer viewer{{.size = {120, 90}, .camera = Camera{.position = {0, 5, 9}}}};
};

TEST_F(CrowdInTime, LooksTheSameForwardsBackwardsAndAfterALoad) {
  const ScratchFolder folder;
  const auto sim = build();
  sim->step(316);
  std::map<std::int64_t, std::pair<Image, Image>> forwards;  // At each tick, and a quarter of one before.
  while (sim->moment().tick < 324) {
    sim->step();
    forwards[sim->moment().tick] = {look_at(*sim), viewer.capture({.snapshot = sim->publish(), .alpha = 0.75F})};
    sim->save(folder / std::to_string(sim->moment().tick));
  }
  EXPECT_NE(forwards.at(320).first, forwards.at(320).second);

  int compared = 0;
  const auto compare = [&](const Frame& frame) {
    const auto known = forwards.find(frame.snapshot->tick());
    if (known == forwards.end() || frame.snapshot->length() == Duration{}) return;
    EXPECT_EQ(viewer.capture({.snapshot = frame.snapshot, .alpha = 0.75F}), known->second.second) << known->first;
    ++compared;
  };
  FakeClock clock(1);
  FakePresenter presenter;
  run(*sim, presenter,
      {.style = LoopStyle::single,
       .frame_rate = 5,
       .time_scale = -1,
       .duration = std::chrono::seconds(2),
       .on_frame = compare,
       .clock = &clock});
  EXPECT_GE(compared, 5);

  const auto loaded = build();
  for (const auto& [tick, pictures] : forwards) {
    sim->seek(tick);
    loaded->load(folder / std::to_string(tick));
    EXPECT_EQ(look_at(*sim), pictures.first) << tick;
    EXPECT_EQ(look_at(*loaded), pictures.first) << tick;
  }
}

TEST_F(CrowdInTime, LooksAfterARollbackAsIfTheInputHadComeInTime) {
  const auto on_time = build();
  on_time->step(9);
  on_time->post(Alarm{});
  on_time->step(5);

  const auto late = build();
  late->step(14);
  EXPECT_NE(look_at(*late), look_at(*on_time));
  late->correct_input(10, on_time->input_of(10));
  late->seek(14);
  EXPECT_EQ(look_at(*late), look_at(*on_time));
}

}  // namespace
}  // namespace tw::test
