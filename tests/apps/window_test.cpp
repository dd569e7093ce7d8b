// Drives the demo in a real window, with real clicks, and reads the screen back.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <glm/vec2.hpp>
#include <optional>

#include "apps/program.hpp"

namespace tw::test {
namespace {

/// An X server of our own, which keeps its screen in a file.
class Screen {
 public:
  static constexpr int width = 800;
  static constexpr int height = 600;

  Screen() : server_(folder_, "Xvfb -displayfd 3 -nolisten tcp -noreset -fbdir . -screen 0 800x600x24 3>number") {
    if (!eventually([&] { return folder_.read("number").ends_with('\n'); }))
      throw std::runtime_error("Xvfb did not start");
    prefix_ = "env -u WAYLAND_DISPLAY DISPLAY=:" + std::to_string(std::stoi(folder_.read("number"))) + " ";
  }

  Process start(const std::string& command) const { return {folder_, prefix_ + command}; }

  /// Runs xdotool on our window, which `%1` stands for. Returns false if there is none.
  bool xdotool(const std::string& title, const std::string& commands) const {
    return start("xdotool search --onlyvisible --name '" + title + "' " + commands).wait().status == 0;
  }

  void grab() {
    const std::string dump = folder_.read("Xvfb_screen0");
    pixels_ = dump.substr(dump.size() - std::size_t{4} * width * height);
  }

  /// The least of the red, green and blue of a pixel, and the greatest.
  std::pair<int, int> range_at(glm::ivec2 at) const {
    const auto channel = [&](int index) {
      return int{static_cast<unsigned char>(pixels_[4 * (at.y * width + at.x) + index])};
    };
    return std::minmax({channel(0), channel(1), channel(2)});
  }

  /// A pixel well inside something bright.
  std::optional<glm::ivec2> find_object(glm::ivec2 size) {
    grab();
    const auto bright = [&](int x, int y) { return range_at({x, y}).second > 90; };
    for (int y = 4; y < size.y - 4; ++y) {
      for (int x = 4; x < size.x - 4; ++x) {
        if (bright(x, y) && bright(x - 4, y) && bright(x + 4, y) && bright(x, y - 4) && bright(x, y + 4))
          return {{x, y}};
      }
    }
    return std::nullopt;
  }

  /// Whether the lower right corner of a window of this size has a white frame of 200 pixels with an object inside.
  bool shows_inset(glm::ivec2 size) {
    grab();
    const glm::ivec2 corner = size - 210;
    for (int i = 0; i < 200; ++i) {
      if (range_at(corner + glm::ivec2(i, 0)).first < 250 || range_at(corner + glm::ivec2(199, i)).first < 250)
        return false;
    }
    return range_at(corner + 100).second > 60;
  }

 private:
  ScratchFolder folder_;
  Process server_;
  std::string prefix_;
  std::string pixels_;
};

TEST(Window, AClickOpensTheInsetWhichSurvivesAResizeAndEscapeQuits) {
  Screen screen;
  // Ticks this rare keep the balls still while we aim.
  Process demo =
      screen.start("tickwork-stress --scene collide --objects 30 --tick-rate 0.01 --size 500x400 --hud off --fps 20");
  ASSERT_TRUE(eventually([&] { return screen.xdotool("Tickwork.*ticks", "windowmove %1 0 0 windowfocus %1"); }));
  glm::ivec2 ball(0);
  ASSERT_TRUE(eventually([&] { return (ball = screen.find_object({500, 400}).value_or(glm::ivec2(0))).x > 0; }));
  EXPECT_FALSE(screen.shows_inset({500, 400}));

  ASSERT_TRUE(
      screen.xdotool("Tickwork", "mousemove --window %1 " + std::to_string(ball.x) + " " + std::to_string(ball.y)));
  screen.start("xdotool click 1").wait();
  EXPECT_TRUE(eventually([&] { return screen.shows_inset({500, 400}); }));

  ASSERT_TRUE(screen.xdotool("Tickwork", "windowsize %1 700 550"));
  EXPECT_TRUE(eventually([&] { return screen.shows_inset({700, 550}); }));

  screen.start("xdotool key Escape").wait();
  const Outcome outcome = demo.wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Window, ARunWithRealKeysAndClicksReplaysToTheSameHash) {
  Screen screen;
  const std::string scene = "tickwork-stress --scene flock --objects 50 ";
  Process demo = screen.start(scene + "--size 300x200 --hud off --fps 20 --record run.tw");
  ASSERT_TRUE(eventually([&] {
    return screen.xdotool("Tickwork.*ticks", "windowmove %1 0 0 windowfocus %1 mousemove --window %1 150 100");
  }));
  screen.start("xdotool keydown w sleep 0.5 click 1 keyup w key a sleep 0.5 key Escape").wait();
  const std::string live = demo.wait().out;
  ASSERT_THAT(live, testing::HasSubstr("state "));

  const auto hash_of = [](const std::string& summary) { return summary.substr(summary.find("state ")); };
  const std::string quick = "--display none --unpaced ";
  EXPECT_EQ(hash_of(screen.start(scene + quick + "--threads 3 --replay run.tw").wait().out), hash_of(live));
  const std::string hands_off = scene + quick + "--ticks " + std::to_string(std::stoi(live));
  EXPECT_NE(hash_of(screen.start(hands_off).wait().out), hash_of(live));
}

TEST(Window, HelloShowsItsOrbitsAndQuits) {
  Screen screen;
  Process hello = screen.start("tickwork-hello");
  ASSERT_TRUE(eventually(
      [&] { return screen.xdotool("Orbits.*ticks", "windowmove %1 0 0 windowfocus %1 mousemove --window %1 9 9"); }));
  EXPECT_TRUE(eventually([&] {
    screen.grab();
    int lit = 0;
    for (int x = 0; x < Screen::width; ++x) lit += screen.range_at({x, 384}).second > 90 ? 1 : 0;
    return lit > 10 && lit < 500;
  }));
  screen.start("xdotool key Escape").wait();
  const Outcome outcome = hello.wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace tw::test
