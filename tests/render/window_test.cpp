// Input, the overlay, and all that can befall a window.
#include <random>

#include "render/desk.hpp"
#include "surface/gamepads.hpp"

namespace tw::test {
namespace {

auto changed(Button button, bool down) { return testing::FieldsAre(button, down); }

TEST(Window, SurvivesAThousandResizesWithTheInsetOpen) {
  Desk desk({.size = {200, 100}, .overlay = true});
  const ViewId inset =
      desk.display.stage().open_view({.eye = Chase{id(1)}, .viewport = Viewport::inset({200, 200}), .border = white});
  desk.display.callbacks().draw.emplace_back([](Stage&, const DrawContext& context) {
    const glm::vec4 clip = context.projection * context.view * glm::vec4(1);
    EXPECT_TRUE(std::isfinite(clip.x + clip.y + clip.z + clip.w));
  });
  const Frame frame = Script().add(1, Position{}, Sphere{5}, red).tick();
  std::mt19937 random(1);
  const auto side = [&] { return static_cast<int>(random() % 3 == 0 ? random() % 3 : random() % 64); };
  for (int i = 0; i < 1000; ++i) {
    const glm::ivec2 size{side(), side()};
    if (size == desk.surface.form.pixels) continue;
    desk.surface.form = {size, size, i % 2 == 0 ? 1.0F : 1.5F};
    if (i % 50 == 0) desk.click({5, 5});
    EXPECT_EQ(desk.present(frame), size.x > 0 && size.y > 0);
  }
  desk.surface.form = {{640, 480}, {640, 480}, 1};
  EXPECT_THAT(desk.display.capture(frame).at(530, 370), LooksLike(red));
  EXPECT_NE(desk.display.stage().view(inset), nullptr);
}

TEST(Window, ReleasesEverythingWhenItLosesTheFocus) {
  Desk desk;
  desk.display.stage().capture_cursor(true);
  desk.act([](detail::SurfaceListener& window) { window.on_button(Key::w, true); });
  desk.present({});
  EXPECT_TRUE(desk.display.stage().held(Key::w) && desk.display.stage().pressed(Key::w) && desk.surface.captured);
  desk.act([](detail::SurfaceListener& window) {
    window.on_focus_lost();
    window.on_button(Key::w, false);  // As GLFW does.
  });
  desk.present({});
  EXPECT_THAT(desk.received<ButtonEvent>(), testing::ElementsAre(changed(Key::w, true), changed(Key::w, false)));
  EXPECT_FALSE(desk.display.stage().held(Key::w) || desk.display.stage().pressed(Key::w) || desk.surface.captured);
}

TEST(Window, PassesOnTextAndWhatAGamepadDoes) {
  Desk desk;
  detail::PadState pad;
  pad.buttons[static_cast<int>(PadButton::start)] = true;
  pad.axes[static_cast<int>(PadAxis::right_y)] = -0.5F;
  desk.act([&](detail::SurfaceListener& window) { detail::report_pad_changes(2, {}, pad, window); });
  EXPECT_THAT(desk.received<AxisEvent>(), testing::ElementsAre(testing::FieldsAre(PadAxis::right_y, 2, -0.5F)));
  desk.act([&](detail::SurfaceListener& window) { detail::report_pad_changes(2, pad, {}, window); });
  EXPECT_THAT(desk.received<ButtonEvent>(), testing::ElementsAre(changed({PadButton::start, 2}, false)));
  desk.act([](detail::SurfaceListener& window) { window.on_text(U'é'); });
  EXPECT_THAT(desk.received<TextEvent>(), testing::ElementsAre(testing::FieldsAre(U'é')));
}

TEST(Window, TurnsMouseLookIntoTheVeryNextFrame) {
  Desk desk;
  desk.display.stage().capture_cursor(true);
  desk.display.callbacks().frame.emplace_back([](Stage& stage) {
    auto& camera = std::get<Camera>(stage.main_view().eye);
    camera.position.x = camera.target.x += stage.mouse_motion().x;
  });
  for (const float x : {5000.0F, 5010.0F, 5030.0F}) desk.move_to({x, 0});
  EXPECT_THAT(find_blob(desk.display.capture(Script().add(1, Position{}, Sphere{5}).tick()), white).center,
              is_near(70, 50));
}

TEST(Window, FreesTheCursorAtTheFirstEscapeAndQuitsAtTheSecond) {
  for (const int escapes : {1, 2}) {
    Desk desk;
    desk.display.stage().capture_cursor(true);
    desk.tap(Key::f11);
    for (int i = 0; i < escapes; ++i) desk.tap(Key::escape);
    EXPECT_TRUE(desk.surface.fullscreen);
    EXPECT_FALSE(desk.surface.captured);
    desk.ticker.on_tick = [&](std::int64_t, const MessageList&) { desk.loop.stop(); };
    EXPECT_EQ(desk.loop.run().ticks, escapes == 1 ? 1 : 0);
  }
}

TEST(Window, DrawsAnUnchangedFrameTwiceAfterAnExposure) {
  Desk desk;
  desk.present({});
  EXPECT_FALSE(desk.present({}));
  ++desk.surface.exposed;
  EXPECT_TRUE(desk.present({}));
  EXPECT_TRUE(desk.present({}));
  EXPECT_FALSE(desk.present({}));
}

TEST(Overlay, KeepsItsClicksFromTheSimulationAndWorksItsControls) {
  Desk desk({.size = {400, 480}, .camera = flat_camera, .overlay = true});
  int presses = 0;
  desk.display.overlay().add_panel("Scene",
                                   [&](Stage&, Panel& panel) { presses += panel.button("Add objects") ? 1 : 0; });
  desk.display.capture({});
  const detail::Rect window = desk.display.overlay().gui().claim().rects.front();
  const auto click_above_the_foot = [&](int pixels) {
    desk.click({24, window.corner.y + window.size.y - pixels});
    for (int i = 0; i < 2; ++i) desk.present({});
  };
  click_above_the_foot(36);
  click_above_the_foot(80);
  click_above_the_foot(144);
  EXPECT_EQ(presses, 1);
  EXPECT_EQ(desk.loop.status().frame_load.max, std::chrono::milliseconds(100));
  EXPECT_EQ(desk.loop.status().blend, Blend::off);
  EXPECT_THAT(desk.received<ButtonEvent>(), testing::IsEmpty());
}

TEST(Overlay, OutlivesAPanelThatThrows) {
  Desk desk({.size = {400, 480}, .overlay = true});
  bool broken = true;
  desk.display.overlay().add_panel("Scene", [&](Stage&, Panel&) {
    if (std::exchange(broken, false)) throw Error("a fault in the app");
  });
  EXPECT_THROW(desk.display.capture({}), Error);
  EXPECT_NE(desk.display.capture({}).at(15, 100), black);
}

TEST(Overlay, ComesAndGoesWithItsKeys) {
  Desk desk({.size = {640, 480}});
  const Image bare = desk.display.capture({});
  desk.tap(Key::f2);
  EXPECT_NE(desk.display.capture({}).at(15, 100), black);
  desk.tap(Key::f2);
  EXPECT_EQ(desk.display.capture({}), bare);

  desk.tap(Key::f1);
  const int before = find_blob(desk.display.capture({}), black, 0).area;
  EXPECT_LT(before, 640 * 480);
  desk.display.overlay().add_key_help("Space", "Pause");
  EXPECT_LT(find_blob(desk.display.capture({}), black, 0).area, before);
}

}  // namespace
}  // namespace tw::test
