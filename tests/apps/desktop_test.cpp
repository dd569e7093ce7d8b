// The demo on desktops that are more than a bare X server, and on ones that end under it.
#include <nlohmann/json.hpp>

#include "apps/screen.hpp"

namespace tw::test {
namespace {

constexpr const char* small_demo = "tickwork-stress --scene collide --objects 30 --size 200x150 --hud off --fps 20 ";

void expect_lost_with_outputs_written(Process& demo, const std::function<std::string(const std::string&)>& read) {
  const Outcome outcome = demo.wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::EndsWith("its display server has ended\n"));
  EXPECT_GT(read("run.tw").size(), 100);
  EXPECT_GT(nlohmann::json::parse(read("run.json"))["tick"], 0);
}

TEST(Desktop, ThatEndsOrDestroysTheWindowLeavesTheOutputsWritten) {
  for (const bool whole_server : {true, false}) {
    Screen screen;
    Process demo = screen.start(std::string(small_demo) + "--save run.tw --report run.json");
    ASSERT_TRUE(in_time([&] { return screen.xdotool("Tickwork.*ticks", whole_server ? "" : "windowclose %1"); }));
    if (whole_server) screen.kill();
    expect_lost_with_outputs_written(demo, [&](const std::string& file) { return screen.read(file); });
  }
}

TEST(Desktop, WithAScaleOfTwoDoublesTheWindowWhichIsFreshAfterBeingMinimisedAndInFullscreen) {
  Screen screen;
  ASSERT_EQ(screen.start("sh -c 'echo Xft.dpi: 192 | xrdb -nocpp'").wait().status, 0);
  const Process manager = screen.start("openbox --sm-disable --startup \"touch '$PWD/managed'\"");
  ASSERT_TRUE(in_time([&] { return std::filesystem::exists(screen.path_of("managed")); }));
  Process demo = screen.start(std::string(small_demo) + "--time-scale 0 --msaa 4");  // A still picture.
  const auto has_size = [&](const std::string& size) {
    return in_time([&] {
      return screen.start("xdotool search --name 'Tickwork.*ticks' getwindowgeometry")
          .wait()
          .out.ends_with(size + "\n");
    });
  };
  const auto shows_scene = [&](bool shown) {
    return in_time([&] { return (screen.count_sky() > 400 * 300 / 2) == shown; });
  };
  ASSERT_TRUE(has_size("400x300") && shows_scene(true));

  screen.xdotool("Tickwork", "windowminimize %1");
  EXPECT_TRUE(shows_scene(false));
  screen.start("xdotool search --name 'Tickwork.*ticks' windowactivate --sync").wait();
  EXPECT_TRUE(shows_scene(true));

  screen.start("xdotool key F11").wait();
  EXPECT_TRUE(has_size("800x600") && in_time([&] { return screen.count_sky() > 800 * 600 / 2; }));
  screen.start("xdotool key F11").wait();
  EXPECT_TRUE(has_size("400x300"));
  demo.signal(SIGTERM);
  EXPECT_EQ(demo.wait().status, 0);
}

TEST(Desktop, IsSharedWithAnAppsOwnGlfwWindowAndGamepadMappingsReachGlfw) {
  const Screen screen;
  const Outcome outcome = screen.start("own_window").wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  // With no pad to plug in, GLFW's complaint about a malformed line shows that it was given one.
  EXPECT_EQ(screen.start("SDL_GAMECONTROLLERCONFIG=03,Pad own_window").wait().out,
            "GLFW: Invalid value for parameter\n");
}

/// A compositor of our own, which falls asleep after a second and from then on asks no window for a frame.
class SleepyWeston {
 public:
  SleepyWeston() {
    std::filesystem::permissions(folder.path(), std::filesystem::perms::owner_all);
    if (!in_time([&] { return std::filesystem::exists(folder / "display"); }))
      throw std::runtime_error("weston did not start");
  }

  Process start(const std::string& command) const {
    return {folder,
            "env -u DISPLAY XDG_RUNTIME_DIR=\"$PWD\" WAYLAND_DISPLAY=display LD_LIBRARY_PATH='" TICKWORK_WAYLAND_GLFW
            "' timeout -s KILL 60 " +
                command};
  }

  ScratchFolder folder;
  Process server{folder,
                 "env XDG_RUNTIME_DIR=\"$PWD\" weston --no-config --backend=headless-backend.so --use-pixman "
                 "--socket=display --idle-time=1"};
};

TEST(Wayland, WithTheWindowHiddenTicksGoOnAndTheRunEndsAndSoDoesOneWhoseCompositorDoes) {
  SleepyWeston weston;
  Process single = weston.start(std::string(small_demo) + "--ticks 150 --loop single");
  Process threaded = weston.start(std::string(small_demo) + "--ticks 150");
  Process endless = weston.start(std::string(small_demo) + "--save run.tw --report run.json --record so-far.tw");
  for (Process* demo : {&single, &threaded}) EXPECT_THAT(demo->wait().out, testing::StartsWith("150 ticks"));

  for (int write = 0; write < 2; ++write)
    ASSERT_TRUE(
        in_time([&, before = weston.folder.read("so-far.tw")] { return weston.folder.read("so-far.tw") != before; }));
  weston.server.signal(SIGTERM);
  expect_lost_with_outputs_written(endless, [&](const std::string& file) { return weston.folder.read(file); });
}

}  // namespace
}  // namespace tw::test
