#include <nlohmann/json.hpp>

#include "apps/screen.hpp"

namespace tw::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Bench, WritesItsTableAndItsFiles) {
  const ScratchFolder folder;
  const Outcome outcome = execute(
      folder, "tickwork-bench --objects 1500 --threads 1,3 --seconds 0.01 --json b.json --csv b.csv --plot b.svg");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("plain loop"));
  const json results = json::parse(folder.read("b.json"))["results"];
  ASSERT_EQ(results.size(), 10);
  EXPECT_EQ(results[5]["threads"], 3);
  EXPECT_THAT(outcome.out, HasSubstr(results[5]["state_hash"].get<std::string>()));
  EXPECT_EQ(std::ranges::count(folder.read("b.csv"), '\n'), 11);
  EXPECT_THAT(folder.read("b.svg"), HasSubstr(">3 threads<"));
  EXPECT_THAT(execute(folder, "tickwork-bench loops --objects 10 --seconds 0.05").out, HasSubstr("locked"));
  EXPECT_THAT(execute(folder, "tickwork-bench churn --objects 1000 --seconds 0.01").out, HasSubstr("scattered"));
  for (const std::string name : {"peers", "overheads", "sparse", "rollback"}) {
    const Outcome other =
        execute(folder, "env -u DISPLAY -u WAYLAND_DISPLAY tickwork-bench --objects 1100 --seconds 0.01 " + name);
    EXPECT_EQ(other.status, 0) << other.err;
    EXPECT_THAT(other.out, HasSubstr("quartiles"));
  }
  expect_refusal(folder, "tickwork-bench --threads 1,0", 2, "--threads: '0'");
}

TEST(Window, HelloShowsItsOrbitsAndQuits) {
  Screen screen;
  Process hello = screen.start("tickwork-hello");
  ASSERT_TRUE(in_time(
      [&] { return screen.xdotool("Orbits.*ticks", "windowmove %1 0 0 windowfocus %1 mousemove --window %1 9 9"); }));
  EXPECT_TRUE(in_time([&] {
    screen.grab();
    int lit = 0;
    for (int x = 0; x < Screen::width; ++x) lit += screen.range_at({x, 384}).second > 90 ? 1 : 0;
    return lit > 10 && lit < 500;
  }));
  screen.start("xdotool key Escape").wait();
  const Outcome outcome = hello.wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Window, AsteroidsPausesOnEscapeAndQuitsFromItsMenu) {
  Screen screen;
  Process game = screen.start("tickwork-asteroids");
  ASSERT_TRUE(in_time([&] {
    return screen.xdotool("Asteroids",
                          "windowmove %1 0 0 windowsize %1 800 600 windowfocus %1 mousemove --window %1 9 9");
  }));
  const auto score_has_brightness = [&](int low, int high) {
    return in_time([&] {
      screen.grab();
      int brightest = 0;
      for (int x = 280; x < 520; ++x) brightest = std::max(brightest, screen.range_at({x, 28}).first);
      return brightest >= low && brightest <= high;
    });
  };
  ASSERT_TRUE(score_has_brightness(255, 255));
  screen.start("xdotool key Escape").wait();
  ASSERT_TRUE(score_has_brightness(100, 110)) << "the menu dims it";
  ASSERT_TRUE(in_time([&] {
    screen.grab();
    return screen.range_at({300, 378}).second > 90;
  }));
  screen.start("xdotool mousemove 400 378 click 1").wait();
  EXPECT_EQ(game.wait().status, 0);
}

}  // namespace
}  // namespace tw::test
