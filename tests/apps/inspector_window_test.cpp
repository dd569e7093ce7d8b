// Works the demo's inspector in a real window, with real clicks and keys.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "apps/screen.hpp"

namespace tw::test {
namespace {

TEST(InspectorWindow, TakesClicksAndTypingFromTheGameAndItsEditIsRecorded) {
  Screen screen;
  Process demo = screen.start(
      "tickwork-stress --scene collide --objects 1 --time-scale 0 --size 800x600 --fps 20 --record run.tw");
  ASSERT_TRUE(in_time([&] { return screen.xdotool("Tickwork.*ticks", "windowmove %1 0 0 windowfocus %1"); }));
  const auto user = [&](const std::string& commands) { screen.start("xdotool " + commands).wait(); };
  const auto lights_up = [&](glm::ivec2 pixel) {
    return in_time([&] {
      screen.grab();
      return screen.range_at(pixel).second > 100;
    });
  };

  ASSERT_TRUE(lights_up({240, 19}));  // The overlay's title.
  user("mousemove 26 44 click 1");
  ASSERT_TRUE(lights_up({600, 19}));  // The inspector's.
  user("mousemove 320 300 click 1");
  ASSERT_TRUE(lights_up({353, 282}));  // The arrow of the ball's colour.
  user("mousemove 450 351 click 1");
  ASSERT_TRUE(lights_up({346, 405}));  // The button "Who changed this?", now that the alpha is selected.
  // Escape only leaves the field of text, and a space does not pause.
  user("mousemove 700 124 click 1 key space key Escape");
  user("mousemove 700 411 click 1 type 77");
  user("key Return");
  EXPECT_TRUE(in_time([&] { return screen.start("tickwork-inspect dump run.tw").wait().out.ends_with("hashes 1\n"); }));

  demo.signal(SIGTERM);
  demo.wait();
  const std::string dump = screen.start("tickwork-inspect dump run.tw").wait().out;
  EXPECT_THAT(dump, testing::HasSubstr(R"(tick 1: tw::FieldEdit {entity: 0:1, field: "tw::Color.a", value: "77"})"));
  for (const char* unheard : {"tw::ButtonEvent", "tw::TextEvent", "tw::PickEvent {", "position: {x: 700"})
    EXPECT_THAT(dump, testing::Not(testing::HasSubstr(unheard)));
}

}  // namespace
}  // namespace tw::test
