// Input, the overlay, and window events such as a resize or a loss of focus.
#include <random>

#include "render/harness.hpp"
#include "surface/gamepads.hpp"

namespace tw::test {
namespace {

auto changed(Button button, bool down) { return testing::FieldsAre(button, down); }

TEST(Window, SurvivesAThousandResizesWithTheInsetOpen) {
  Harness harness({.size = {200, 100}, .overlay = true});
  const ViewId inset = harness.display.stage().open_view(
      {.eye = Chase{id(1)}, .viewport = Viewport::inset({200, 200}), .border = white});
  harness.display.callbacks().draw.emplace_back([](Stage&, const DrawContext& context) {
    const glm::vec4 clip = context.projection * context.view * glm::vec4(1);
    EXPECT_TRUE(std::isfinite(clip.x + clip.y + clip.z + clip.w));
  });
  const Frame frame = Script().add(1, Position{}, Sphere{5}, red).tick();
  std::mt19937 random(1);
  const auto side = [&] { return static_cast<int>(random() % 3 == 0 ? random() % 3 : random() % 64); };
  for (int i = 0; i < 1000; ++i) {
    const glm::ivec2 size{side(), side()};
    if (size == harness.surface.current_shape.pixels) continue;
    harness.surface.current_shape = {size, size, i % 2 == 0 ? 1.0F : 1.5F};
    if (i % 50 == 0) harness.click({5, 5});
    EXPECT_EQ(harness.present(frame), size.x > 0 && size.y > 0);
  }
  harness.surface.current_shape = {{640, 480}, {640, 480}, 1};
  EXPECT_THAT(harness.display.capture(frame).at(530, 370), LooksLike(red));
  EXPECT_NE(harness.display.stage().view(inset), nullptr);
}

// The main thread resizes a window at any point of the render thread's frame.
TEST(Window, SurvivesAResizeBetweenAnyTwoLooksAtItsShape) {
  Harness harness({.size = {64, 64}, .overlay = true});
  const Frame frame = Script().add(1, Position{}, Sphere{5}, red).tick();
  harness.display.stage().show_overlay(false);
  const Image before = harness.display.capture(frame);
  harness.display.stage().show_overlay(true);
  std::mt19937 random(1);
  harness.surface.next_shape = [&] {
    const glm::ivec2 size = random() % 3 == 0 ? glm::ivec2(0) : glm::ivec2{random() % 64, random() % 64};
    return detail::SurfaceShape{size, size, 1};
  };
  for (int i = 0; i < 300; ++i) {
    if (i % 10 == 0) harness.click({5, 5});
    harness.present(frame);
  }
  harness.surface.next_shape = {};
  harness.display.stage().show_overlay(false);
  EXPECT_EQ(harness.display.capture(frame), before);
}

TEST(Window, ReleasesEverythingWhenItLosesTheFocus) {
  Harness harness;
  harness.display.stage().capture_cursor(true);
  harness.act([](detail::SurfaceListener& window) { window.on_button(Key::w, true); });
  harness.present({});
  EXPECT_TRUE(harness.display.stage().held(Key::w) && harness.display.stage().pressed(Key::w) &&
              harness.surface.captured);
  harness.act([](detail::SurfaceListener& window) {
    window.on_focus_lost();
    window.on_button(Key::w, false);  // As GLFW does.
  });
  harness.present({});
  EXPECT_THAT(harness.received<ButtonEvent>(), testing::ElementsAre(changed(Key::w, true), changed(Key::w, false)));
  EXPECT_FALSE(harness.display.stage().held(Key::w) || harness.display.stage().pressed(Key::w) ||
               harness.surface.captured);
}

TEST(Window, PassesOnTextAndWhatAGamepadDoes) {
  Harness harness;
  detail::PadState pad;
  pad.buttons[static_cast<int>(PadButton::start)] = true;
  pad.axes[static_cast<int>(PadAxis::right_y)] = -0.5F;
  harness.act([&](detail::SurfaceListener& window) { detail::report_pad_changes(2, {}, pad, window); });
  EXPECT_THAT(harness.received<AxisEvent>(), testing::ElementsAre(testing::FieldsAre(PadAxis::right_y, 2, -0.5F)));
  harness.act([&](detail::SurfaceListener& window) { detail::report_pad_changes(2, pad, {}, window); });
  EXPECT_THAT(harness.received<ButtonEvent>(), testing::ElementsAre(changed({PadButton::start, 2}, false)));
  harness.act([](detail::SurfaceListener& window) { window.on_text(U'é'); });
  EXPECT_THAT(harness.received<TextEvent>(), testing::ElementsAre(testing::FieldsAre(U'é')));
}

TEST(Window, TurnsMouseLookIntoTheVeryNextFrame) {
  Harness harness;
  harness.display.stage().capture_cursor(true);
  harness.display.callbacks().frame.emplace_back([](Stage& stage) {
    auto& camera = std::get<Camera>(stage.main_view().eye);
    camera.position.x = camera.target.x += stage.mouse_motion().x;
  });
  for (const float x : {5000.0F, 5010.0F, 5030.0F}) harness.move_to({x, 0});
  EXPECT_THAT(find_blob(harness.display.capture(Script().add(1, Position{}, Sphere{5}).tick()), white).center,
              is_near(70, 50));
}

TEST(Window, FreesTheCursorAtTheFirstEscapeAndQuitsAtTheSecond) {
  for (const int escapes : {1, 2}) {
    Harness harness;
    harness.display.stage().capture_cursor(true);
    harness.tap(Key::f11);
    for (int i = 0; i < escapes; ++i) harness.tap(Key::escape);
    EXPECT_TRUE(harness.surface.fullscreen);
    EXPECT_FALSE(harness.surface.captured);
    harness.ticker.on_tick = [&](std::int64_t, const MessageList&) { harness.loop.stop(); };
    EXPECT_EQ(harness.loop.run().ticks, escapes == 1 ? 1 : 0);
  }
}

TEST(Window, DrawsAnUnchangedFrameTwiceAfterAnExposure) {
  Harness harness;
  harness.present({});
  EXPECT_FALSE(harness.present({}));
  ++harness.surface.exposed;
  EXPECT_TRUE(harness.present({}));
  EXPECT_TRUE(harness.present({}));
  EXPECT_FALSE(harness.present({}));
}

TEST(Overlay, KeepsItsClicksFromTheSimulationAndWorksItsControls) {
  Harness harness({.size = {400, 480}, .camera = ortho_camera, .overlay = true});
  int presses = 0;
  harness.display.overlay().add_panel("Scene",
                                      [&](Stage&, Panel& panel) { presses += panel.button("Add objects") ? 1 : 0; });
  harness.display.capture({});
  const detail::Rect window = harness.display.overlay().gui().claim().rects.front();
  const auto click_above_the_foot = [&](int pixels) {
    harness.click({24, window.corner.y + window.size.y - pixels});
    for (int i = 0; i < 2; ++i) harness.present({});
  };
  click_above_the_foot(36);
  click_above_the_foot(80);
  click_above_the_foot(144);
  EXPECT_EQ(presses, 1);
  EXPECT_EQ(harness.loop.status().frame_load.max, std::chrono::milliseconds(100));
  EXPECT_EQ(harness.loop.status().blend, Blend::off);
  EXPECT_THAT(harness.received<ButtonEvent>(), testing::IsEmpty());
}

TEST(Overlay, OutlivesAPanelThatThrows) {
  Harness harness({.size = {400, 480}, .overlay = true});
  bool broken = true;
  harness.display.overlay().add_panel("Scene", [&](Stage&, Panel&) {
    if (std::exchange(broken, false)) throw Error("a fault in the app");
  });
  EXPECT_THROW(harness.display.capture({}), Error);
  EXPECT_NE(harness.display.capture({}).at(15, 100), black);
}

TEST(Overlay, ComesAndGoesWithItsKeys) {
  Harness harness({.size = {640, 480}});
  const Image bare = harness.display.capture({});
  harness.tap(Key::f2);
  EXPECT_NE(harness.display.capture({}).at(15, 100), black);
  harness.tap(Key::f2);
  EXPECT_EQ(harness.display.capture({}), bare);

  harness.tap(Key::f1);
  const int before = find_blob(harness.display.capture({}), black, 0).area;
  EXPECT_LT(before, 640 * 480);
  harness.display.overlay().add_key_help("Space", "Pause");
  EXPECT_LT(find_blob(harness.display.capture({}), black, 0).area, before);
}

}  // namespace
}  // namespace tw::test
