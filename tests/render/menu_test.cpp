// An app's own ImGui windows, and who gets which input.
#include <tickwork/render/imgui.hpp>

#include <climits>

#include "render/scaled_harness.hpp"
#include "support/errors.hpp"

namespace tw::test {
namespace {

/// A red window from (100, 40) to (200, 120), with a button at its top and a field of text below.
struct Form {
  explicit Form(Harness& harness) {
    const auto set_up = [](float) { ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = {1, 0, 0, 0.5F}; };
    harness.display.menus().add(IMGUI_VERSION, [this](Stage&) { show(); }, set_up);
    settle(harness);
  }

  static void settle(Harness& harness) {
    for (int frame = 0; frame < 12; ++frame) harness.present({});
  }

  void show() {
    if (!open) return;
    ImGui::SetNextWindowPos({100, 40});
    ImGui::SetNextWindowSize({100, 80});
    ImGui::Begin("Form", nullptr, ImGuiWindowFlags_NoDecoration);
    presses += ImGui::Button("Go", {80, 20}) ? 1 : 0;
    ImGui::InputText("##name", name.data(), name.size());
    if (std::exchange(asking, false)) ImGui::OpenPopup("Sure?");
    if (ImGui::BeginPopupModal("Sure?")) ImGui::EndPopup();
    ImGui::End();
  }

  bool open = true;
  bool asking = false;
  int presses = 0;
  std::array<char, 16> name{};
};

void type(Harness& harness, Key key, char32_t character) {
  harness.act([&](detail::SurfaceListener& window) {
    window.on_button(key, true);
    window.on_text(character);
    window.on_button(key, false);
  });
}

bool has_been_stopped(Harness& harness) {
  harness.ticker.on_tick = [&](std::int64_t, const MessageList&) { harness.loop.stop(); };
  return harness.loop.run().ticks == 0;
}

TEST(Menu, IsBlendedOverThePictureInPointsAndRedrawnOnlyWhenItChanges) {
  for (const float scale : content_scales) {
    ScaledHarness harness(scale, Camera2D{});
    harness.stage.main_view().background = blue;
    Form form(harness);
    EXPECT_FALSE(harness.present({}));
    harness.stage.canvas().rect({90, 100}, {30, 9}, blue);  // Damage that is partly beneath it.
    const Image image = harness.display.capture({});
    EXPECT_THAT(glm::vec2(find_blob(image, {128, 0, 127}, 2).size()) / scale, is_near(98, 78, 1.1F));
    EXPECT_THAT(image.at(static_cast<int>(110 * scale), static_cast<int>(104 * scale)), LooksLike(Color{128, 0, 127}));
    form.open = false;
    EXPECT_EQ(find_blob(harness.display.capture({}), blue, 0).area, 200 * 140 * scale * scale);
  }
}

TEST(Menu, TakesEachClickOnItAndLeavesTheRestToTheGame) {
  ScaledHarness harness(1.5F);
  Form form(harness);
  for (int i = 0; i < 3; ++i) harness.click({130, 58});
  harness.act([](detail::SurfaceListener& window) { window.on_wheel({0, 1}); });
  harness.present({});
  EXPECT_FALSE(harness.stage.pressed(MouseButton::left) || harness.stage.cursor_over_scene() ||
               harness.stage.wheel().y != 0);
  Form::settle(harness);
  EXPECT_EQ(form.presses, 3);
  EXPECT_THAT(harness.received<ButtonEvent>(), testing::IsEmpty());

  harness.act([](detail::SurfaceListener& window) {
    window.on_cursor({60, 58});
    window.on_button(MouseButton::left, true);
    window.on_cursor({130, 58});
    window.on_button(MouseButton::left, false);
  });
  type(harness, Key::w, U'w');
  Form::settle(harness);
  EXPECT_EQ(harness.received<ButtonEvent>().size(), 4) << "a release goes where its press went";
  EXPECT_EQ(form.presses, 3);
}

TEST(Menu, TakesTheKeysFromTheMomentThatAFieldIsClicked) {
  ScaledHarness harness(1);
  Form form(harness);
  harness.act([](detail::SurfaceListener& window) { window.on_button(Key::d, true); });
  harness.click({130, 80});
  for (const char32_t character : {U'a', U'a', U'x'}) type(harness, Key::a, character);
  harness.tap(Key::backspace);
  Form::settle(harness);
  harness.act([](detail::SurfaceListener& window) { window.on_button(Key::d, false); });
  type(harness, Key::e, U'é');
  Form::settle(harness);
  EXPECT_STREQ(form.name.data(), "aaé");
  harness.tap(Key::escape);
  Form::settle(harness);
  EXPECT_STREQ(form.name.data(), "") << "Escape undoes the edit, and does not quit";
  EXPECT_THAT(harness.received<ButtonEvent>(), testing::ElementsAre(testing::FieldsAre(Button(Key::d), true),
                                                                    testing::FieldsAre(Button(Key::d), false)));
  type(harness, Key::w, U'w');
  EXPECT_EQ(harness.received<TextEvent>().size(), 1);
  EXPECT_FALSE(has_been_stopped(harness));
}

TEST(Menu, IsClickedByACursorThatHasComeBackWithoutMoving) {
  ScaledHarness harness(1);
  Form form(harness);
  harness.move_to({130, 58});
  for (const bool entered : {false, true}) {
    harness.act([&](detail::SurfaceListener& window) { window.on_cursor_crossed(entered); });
    Form::settle(harness);
  }
  harness.tap(MouseButton::left);
  Form::settle(harness);
  EXPECT_EQ(form.presses, 1);
}

TEST(Menu, KeepsUpWithTypingAtAnyFrameRateAndKeepsTheRepeatsOfItsKeys) {
  ScaledHarness harness(1);
  Form form(harness);
  harness.click({130, 80});
  Form::settle(harness);
  for (int i = 0; i < 7; ++i) {
    harness.act([](detail::SurfaceListener& window) { window.on_button(Key::left_shift, true); });
    type(harness, Key::a, U'A');
    harness.act([](detail::SurfaceListener& window) { window.on_button(Key::left_shift, false); });
    type(harness, Key::a, U'a');
  }
  harness.tap(Key::enter);
  harness.act([](detail::SurfaceListener& window) { window.on_button(Key::space, true); });
  harness.present({});
  EXPECT_STREQ(form.name.data(), "AaAaAaAaAaAaAa");
  Form::settle(harness);
  harness.act([](detail::SurfaceListener& window) { window.on_text(U' '); });
  EXPECT_THAT(harness.received<TextEvent>(), testing::IsEmpty());
}

TEST(Menu, ThatIsModalTakesEverything) {
  ScaledHarness harness(1);
  Form form(harness);
  form.asking = true;
  Form::settle(harness);
  harness.click({5, 150});
  Form::settle(harness);
  harness.tap(Key::space);
  EXPECT_THAT(harness.received<ButtonEvent>(), testing::IsEmpty());
}

TEST(Menu, LeavesTheAppsOwnContextCurrentAndOutlivesAThrow) {
  ImGuiContext* own = ImGui::CreateContext();
  {
    UnlitViewer viewer({.size = {400, 300}, .overlay = true});
    bool broken = true;
    on_imgui(viewer, [&](Stage& stage) {
      EXPECT_NE(ImGui::GetCurrentContext(), own);
      ImGui::Begin("Tool");
      stage.canvas().text({0, 0}, std::to_string(measure_text("x").x));
      if (std::exchange(broken, false)) throw Error("a fault in the app");
      ImGui::End();
    });
    viewer.on_draw([&](Stage&, const DrawContext&) { EXPECT_EQ(ImGui::GetCurrentContext(), own); });
    EXPECT_THROW(viewer.capture({}), Error);
    viewer.capture(Script().add(1, Position{}, Text("x")).tick());
    EXPECT_THAT([&] { detail::add_menu(viewer, "1.0", {}, {}); }, fails_with("1.0", IMGUI_VERSION));
  }
  EXPECT_EQ(ImGui::GetCurrentContext(), own);
  ImGui::DestroyContext(own);
}

TEST(Panel, SlidesOverTheWholeRangeOfItsType) {
  Harness harness({.size = {400, 480}, .overlay = true});
  int seed = 5;
  float far = 0;
  glm::vec2 start(0);
  harness.display.overlay().add_panel("Scene", [&](Stage&, Panel& panel) {
    panel.slider("far", far, -INFINITY, FLT_MAX);
    panel.slider("any", seed, INT_MIN, INT_MAX, true);
    start = {ImGui::GetCursorScreenPos().x + 20, ImGui::GetCursorScreenPos().y + 8};
    panel.slider("seed", seed, 0, INT_MAX);
  });
  harness.display.capture({});
  harness.act([&](detail::SurfaceListener& window) {
    window.on_cursor(start);
    window.on_button(MouseButton::left, true);
    window.on_cursor({399, start.y});
  });
  Form::settle(harness);
  EXPECT_EQ(seed, INT_MAX);
  EXPECT_THAT(harness.received<MouseEvent>(), testing::Each(testing::Field(&MouseEvent::motion, glm::vec2(0))));
}

TEST(Shortcuts, CanEachBeSwitchedOffAndAreStillHeard) {
  Shortcuts none = Shortcuts::none();
  none.close_button = false;
  Harness harness({.size = {640, 480}, .shortcuts = none});
  Stage& stage = harness.display.stage();
  stage.capture_cursor(true);
  const Image bare = harness.display.capture({});
  for (const Key key : {Key::escape, Key::escape, Key::f1, Key::f2, Key::f3, Key::f11}) harness.tap(key);
  harness.act([](detail::SurfaceListener& window) { window.on_close(); });
  stage.invalidate({9, 9}, {9, 9});
  EXPECT_EQ(harness.display.capture({}), bare);
  EXPECT_TRUE(stage.press_count(Key::escape) == 2 && stage.close_requested());
  EXPECT_TRUE(harness.surface.captured && !harness.surface.fullscreen);
  EXPECT_EQ(harness.received<ButtonEvent>().size(), 12);
  stage.show_overlay(true);
  EXPECT_NE(harness.display.capture({}), bare);
  EXPECT_FALSE(stage.close_requested() || has_been_stopped(harness));
}

TEST(Shortcuts, CanBeMovedToOtherButtonsAndTheCloseButtonQuitsByDefault) {
  Harness moved(
      {.size = {64, 64}, .shortcuts = {.quit = PadButton::back, .overlay = Key::grave, .fullscreen = Key::f}});
  for (const Button button : {Button(Key::grave), Button(Key::f), Button(PadButton::back)}) moved.tap(button);
  moved.present({});
  EXPECT_TRUE(moved.display.stage().overlay_shown() && moved.display.stage().fullscreen() && has_been_stopped(moved));
  Harness usual;
  usual.act([](detail::SurfaceListener& window) { window.on_close(); });
  EXPECT_TRUE(has_been_stopped(usual));
}

TEST(Title, IsTheAppsAloneIfItSaysSo) {
  LoopStatus status{.ticks = 120, .frames = 60, .elapsed = std::chrono::seconds(2)};
  for (const bool rates : {true, false}) {
    const ViewerOptions options = test_options({.rates_in_title = rates});
    FakeSurface surface(options);
    detail::WindowRequests requests{.title = "100% {Castles}"};
    detail::TitleBar(options).update(surface, requests, status);
    EXPECT_EQ(surface.title, rates ? "100% {Castles} - 60 ticks/s, 30 frames/s" : "100% {Castles}");
  }
  Harness harness;
  harness.display.stage().set_title("Paused");
  harness.tap(Key::a);
  EXPECT_EQ(harness.surface.title, "Paused");
}

TEST(CapturedInput, ReachesTheStageAloneAndLeavesNothingStuck) {
  Harness harness;
  Stage& stage = harness.display.stage();
  constexpr Action confirm{"confirm"};
  Bindings bindings;
  bindings.bind(confirm, {Key::enter});
  harness.display.add_actions(bindings);
  harness.act([](detail::SurfaceListener& window) {
    window.on_button(Key::w, true);
    window.on_axis({PadAxis::left_y, 1, -0.9F});
  });
  harness.present({});
  harness.received<ButtonEvent>();

  stage.capture_input(true);
  harness.click({9, 9});
  harness.act([](detail::SurfaceListener& window) {
    window.on_button(Key::w, false);
    window.on_button(Key::enter, true);
    window.on_axis({PadAxis::left_y, 1, 0.7F});
  });
  stage.capture_input(false);
  harness.present({});
  EXPECT_TRUE(stage.actions().pressed(confirm) && stage.pressed(MouseButton::left));
  EXPECT_EQ(stage.axis(PadAxis::left_y, 1), 0.7F);
  harness.act([](detail::SurfaceListener& window) { window.on_button(Key::enter, false); });

  MessageList got;
  harness.ticker.input().take(Duration::max(), got);
  ASSERT_EQ(got.size(), 4);
  EXPECT_THAT(got[0].as<AxisEvent>(), testing::Optional(testing::Field(&AxisEvent::value, 0)));
  EXPECT_THAT(got[1].as<ButtonEvent>(), testing::Optional(testing::FieldsAre(Button(Key::w), false)));
  EXPECT_THAT(got[2].as<AxisEvent>(), testing::Optional(testing::Field(&AxisEvent::value, 0.7F)));
  EXPECT_THAT(got[3].as<MouseEvent>(), testing::Optional(testing::FieldsAre(glm::vec2(9, 9), glm::vec2(0))));

  harness.act([](detail::SurfaceListener& window) { window.on_axis({PadAxis::left_y, 1, -0.6F}); });
  harness.present({});
  EXPECT_EQ(stage.pressed_control(), Binding(PadAxis::left_y, -1, 0.2F, 1));
  EXPECT_TRUE(stage.actions().released(confirm));
}

}  // namespace
}  // namespace tw::test
