// Drives the demo in a real window, with real clicks, and reads the screen back.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <optional>

#include "apps/screen.hpp"

namespace tw::test {
namespace {

TEST(Window, AClickOpensTheInsetWhichSurvivesAResizeAndEscapeQuits) {
  Screen screen;
  // Ticks this rare keep the balls still while we aim.
  Process demo =
      screen.start("tickwork-stress --scene collide --objects 30 --tick-rate 0.01 --size 500x400 --hud off --fps 20");
  ASSERT_TRUE(in_time([&] { return screen.xdotool("Tickwork.*ticks", "windowmove %1 0 0 windowfocus %1"); }));
  glm::ivec2 ball(0);
  ASSERT_TRUE(in_time([&] { return (ball = screen.find_object({500, 400}).value_or(glm::ivec2(0))).x > 0; }));
  EXPECT_FALSE(screen.shows_inset({500, 400}));

  ASSERT_TRUE(
      screen.xdotool("Tickwork", "mousemove --window %1 " + std::to_string(ball.x) + " " + std::to_string(ball.y)));
  screen.start("xdotool click 1").wait();
  EXPECT_TRUE(in_time([&] { return screen.shows_inset({500, 400}); }));

  ASSERT_TRUE(screen.xdotool("Tickwork", "windowsize %1 700 550"));
  EXPECT_TRUE(in_time([&] { return screen.shows_inset({700, 550}); }));

  screen.start("xdotool key Escape").wait();
  const Outcome outcome = demo.wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Window, ARunWithRealKeysAndClicksReplaysToTheSameHash) {
  Screen screen;
  const std::string scene = "tickwork-stress --scene flock --objects 50 ";
  Process demo = screen.start(scene + "--size 300x200 --hud off --fps 20 --record run.tw");
  ASSERT_TRUE(in_time([&] {
    return screen.xdotool("Tickwork.*ticks", "windowmove %1 0 0 windowfocus %1 mousemove --window %1 150 100");
  }));
  // The recording grows as ticks are written to it, so each group of keys is taken before the next is sent.
  const auto recorded = [&] { return std::filesystem::file_size(screen.path_of("run.tw")); };
  for (const std::string keys : {"keydown w", "click 1 keyup w key a"}) {
    screen.start("xdotool " + keys).wait();
    for (int write = 0; write < 2; ++write)
      ASSERT_TRUE(in_time([&, before = recorded()] { return recorded() > before; }));
  }
  screen.start("xdotool key Escape").wait();
  const std::string live = demo.wait().out;
  ASSERT_THAT(live, testing::HasSubstr("state "));

  const auto hash_of = [](const std::string& summary) { return summary.substr(summary.find("state ")); };
  const std::string quick = "--display none --unpaced ";
  EXPECT_EQ(hash_of(screen.start(scene + quick + "--threads 3 --replay run.tw").wait().out), hash_of(live));
  const std::string hands_off = scene + quick + "--ticks " + std::to_string(std::stoi(live));
  EXPECT_NE(hash_of(screen.start(hands_off).wait().out), hash_of(live));
}

}  // namespace
}  // namespace tw::test
