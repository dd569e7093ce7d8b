// An app's own ImGui windows, and who gets which input.
#include <tickwork/render/imgui.hpp>

#include <climits>

#include "render/scaled_desk.hpp"
#include "support/errors.hpp"

namespace tw::test {
namespace {

/// A red window from (100, 40) to (200, 120), with a button at its top and a field of text below.
struct Form {
  explicit Form(Desk& desk) {
    const auto set_up = [](float) { ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = {1, 0, 0, 0.5F}; };
    desk.display.menus().add(IMGUI_VERSION, [this](Stage&) { show(); }, set_up);
    settle(desk);
  }

  static void settle(Desk& desk) {
    for (int frame = 0; frame < 12; ++frame) desk.present({});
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

void type(Desk& desk, Key key, char32_t character) {
  desk.act([&](detail::SurfaceListener& window) {
    window.on_button(key, true);
    window.on_text(character);
    window.on_button(key, false);
  });
}

bool has_been_stopped(Desk& desk) {
  desk.ticker.on_tick = [&](std::int64_t, const MessageList&) { desk.loop.stop(); };
  return desk.loop.run().ticks == 0;
}

TEST(Menu, IsBlendedOverThePictureInPointsAndRedrawnOnlyWhenItChanges) {
  for (const float scale : content_scales) {
    ScaledDesk desk(scale, Camera2D{});
    desk.stage.main_view().background = blue;
    Form form(desk);
    EXPECT_FALSE(desk.present({}));
    desk.stage.canvas().rect({90, 100}, {30, 9}, blue);  // Damage that is partly beneath it.
    const Image image = desk.display.capture({});
    EXPECT_THAT(glm::vec2(find_blob(image, {128, 0, 127}, 2).size()) / scale, is_near(98, 78, 1.1F));
    EXPECT_THAT(image.at(static_cast<int>(110 * scale), static_cast<int>(104 * scale)), LooksLike(Color{128, 0, 127}));
    form.open = false;
    EXPECT_EQ(find_blob(desk.display.capture({}), blue, 0).area, 200 * 140 * scale * scale);
  }
}

TEST(Menu, TakesEachClickOnItAndLeavesTheRestToTheGame) {
  ScaledDesk desk(1.5F);
  Form form(desk);
  for (int i = 0; i < 3; ++i) desk.click({130, 58});
  desk.act([](detail::SurfaceListener& window) { window.on_wheel({0, 1}); });
  desk.present({});
  EXPECT_FALSE(desk.stage.pressed(MouseButton::left) || desk.stage.cursor_over_scene() || desk.stage.wheel().y != 0);
  Form::settle(desk);
  EXPECT_EQ(form.presses, 3);
  EXPECT_THAT(desk.received<ButtonEvent>(), testing::IsEmpty());

  desk.act([](detail::SurfaceListener& window) {
    window.on_cursor({60, 58});
    window.on_button(MouseButton::left, true);
    window.on_cursor({130, 58});
    window.on_button(MouseButton::left, false);
  });
  type(desk, Key::w, U'w');
  Form::settle(desk);
  EXPECT_EQ(desk.received<ButtonEvent>().size(), 4) << "a release goes where its press went";
  EXPECT_EQ(form.presses, 3);
}

TEST(Menu, TakesTheKeysFromTheMomentThatAFieldIsClicked) {
  ScaledDesk desk(1);
  Form form(desk);
  desk.act([](detail::SurfaceListener& window) { window.on_button(Key::d, true); });
  desk.click({130, 80});
  for (const char32_t character : {U'a', U'a', U'x'}) type(desk, Key::a, character);
  desk.tap(Key::backspace);
  Form::settle(desk);
  desk.act([](detail::SurfaceListener& window) { window.on_button(Key::d, false); });
  type(desk, Key::e, U'é');
  Form::settle(desk);
  EXPECT_STREQ(form.name.data(), "aaé");
  desk.tap(Key::escape);
  Form::settle(desk);
  EXPECT_STREQ(form.name.data(), "") << "Escape undoes the edit, and does not quit";
  EXPECT_THAT(desk.received<ButtonEvent>(), testing::ElementsAre(testing::FieldsAre(Button(Key::d), true),
                                                                 testing::FieldsAre(Button(Key::d), false)));
  type(desk, Key::w, U'w');
  EXPECT_EQ(desk.received<TextEvent>().size(), 1);
  EXPECT_FALSE(has_been_stopped(desk));
}

TEST(Menu, IsClickedByACursorThatHasComeBackWithoutMoving) {
  ScaledDesk desk(1);
  Form form(desk);
  desk.move_to({130, 58});
  for (const bool entered : {false, true}) {
    desk.act([&](detail::SurfaceListener& window) { window.on_cursor_crossed(entered); });
    Form::settle(desk);
  }
  desk.tap(MouseButton::left);
  Form::settle(desk);
  EXPECT_EQ(form.presses, 1);
}

TEST(Menu, KeepsUpWithTypingAtAnyFrameRateAndKeepsTheRepeatsOfItsKeys) {
  ScaledDesk desk(1);
  Form form(desk);
  desk.click({130, 80});
  Form::settle(desk);
  for (int i = 0; i < 7; ++i) {
    desk.act([](detail::SurfaceListener& window) { window.on_button(Key::left_shift, true); });
    type(desk, Key::a, U'A');
    desk.act([](detail::SurfaceListener& window) { window.on_button(Key::left_shift, false); });
    type(desk, Key::a, U'a');
  }
  desk.tap(Key::enter);
  desk.act([](detail::SurfaceListener& window) { window.on_button(Key::space, true); });
  desk.present({});
  EXPECT_STREQ(form.name.data(), "AaAaAaAaAaAaAa");
  Form::settle(desk);
  desk.act([](detail::SurfaceListener& window) { window.on_text(U' '); });
  EXPECT_THAT(desk.received<TextEvent>(), testing::IsEmpty());
}

TEST(Menu, ThatIsModalTakesEverything) {
  ScaledDesk desk(1);
  Form form(desk);
  form.asking = true;
  Form::settle(desk);
  desk.click({5, 150});
  Form::settle(desk);
  desk.tap(Key::space);
  EXPECT_THAT(desk.received<ButtonEvent>(), testing::IsEmpty());
}

TEST(Menu, LeavesTheAppsOwnContextCurrentAndOutlivesAThrow) {
  ImGuiContext* own = ImGui::CreateContext();
  {
    FlatViewer viewer({.size = {400, 300}, .overlay = true});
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
  Desk desk({.size = {400, 480}, .overlay = true});
  int seed = 5;
  float far = 0;
  glm::vec2 start(0);
  desk.display.overlay().add_panel("Scene", [&](Stage&, Panel& panel) {
    panel.slider("far", far, -INFINITY, FLT_MAX);
    panel.slider("any", seed, INT_MIN, INT_MAX, true);
    start = {ImGui::GetCursorScreenPos().x + 20, ImGui::GetCursorScreenPos().y + 8};
    panel.slider("seed", seed, 0, INT_MAX);
  });
  desk.display.capture({});
  desk.act([&](detail::SurfaceListener& window) {
    window.on_cursor(start);
    window.on_button(MouseButton::left, true);
    window.on_cursor({399, start.y});
  });
  Form::settle(desk);
  EXPECT_EQ(seed, INT_MAX);
  EXPECT_THAT(desk.received<MouseEvent>(), testing::Each(testing::Field(&MouseEvent::motion, glm::vec2(0))));
}

TEST(Shortcuts, CanEachBeSwitchedOffAndAreStillHeard) {
  Shortcuts none = Shortcuts::none();
  none.close_button = false;
  Desk desk({.size = {640, 480}, .shortcuts = none});
  Stage& stage = desk.display.stage();
  stage.capture_cursor(true);
  const Image bare = desk.display.capture({});
  for (const Key key : {Key::escape, Key::escape, Key::f1, Key::f2, Key::f3, Key::f11}) desk.tap(key);
  desk.act([](detail::SurfaceListener& window) { window.on_close(); });
  stage.invalidate({9, 9}, {9, 9});
  EXPECT_EQ(desk.display.capture({}), bare);
  EXPECT_TRUE(stage.press_count(Key::escape) == 2 && stage.close_requested());
  EXPECT_TRUE(desk.surface.captured && !desk.surface.fullscreen);
  EXPECT_EQ(desk.received<ButtonEvent>().size(), 12);
  stage.show_overlay(true);
  EXPECT_NE(desk.display.capture({}), bare);
  EXPECT_FALSE(stage.close_requested() || has_been_stopped(desk));
}

TEST(Shortcuts, CanBeMovedToOtherButtonsAndTheCloseButtonQuitsByDefault) {
  Desk moved({.size = {64, 64}, .shortcuts = {.quit = PadButton::back, .overlay = Key::grave, .fullscreen = Key::f}});
  for (const Button button : {Button(Key::grave), Button(Key::f), Button(PadButton::back)}) moved.tap(button);
  moved.present({});
  EXPECT_TRUE(moved.display.stage().overlay_shown() && moved.display.stage().fullscreen() && has_been_stopped(moved));
  Desk usual;
  usual.act([](detail::SurfaceListener& window) { window.on_close(); });
  EXPECT_TRUE(has_been_stopped(usual));
}

TEST(Title, IsTheAppsAloneIfItSaysSo) {
  LoopStatus status{.ticks = 120, .frames = 60, .elapsed = std::chrono::seconds(2)};
  for (const bool rates : {true, false}) {
    const ViewerOptions options = watched({.rates_in_title = rates});
    FakeSurface surface(options);
    detail::WindowRequests requests{.title = "100% {Castles}"};
    detail::TitleBar(options).update(surface, requests, status);
    EXPECT_EQ(surface.title, rates ? "100% {Castles} - 60 ticks/s, 30 frames/s" : "100% {Castles}");
  }
  Desk desk;
  desk.display.stage().set_title("Paused");
  desk.tap(Key::a);
  EXPECT_EQ(desk.surface.title, "Paused");
}

TEST(CapturedInput, ReachesTheStageAloneAndLeavesNothingStuck) {
  Desk desk;
  Stage& stage = desk.display.stage();
  constexpr Action confirm{"confirm"};
  Bindings bindings;
  bindings.bind(confirm, {Key::enter});
  desk.display.add_actions(bindings);
  desk.act([](detail::SurfaceListener& window) {
    window.on_button(Key::w, true);
    window.on_axis({PadAxis::left_y, 1, -0.9F});
  });
  desk.present({});
  desk.received<ButtonEvent>();

  stage.capture_input(true);
  desk.click({9, 9});
  desk.act([](detail::SurfaceListener& window) {
    window.on_button(Key::w, false);
    window.on_button(Key::enter, true);
    window.on_axis({PadAxis::left_y, 1, 0.7F});
  });
  stage.capture_input(false);
  desk.present({});
  EXPECT_TRUE(stage.actions().pressed(confirm) && stage.pressed(MouseButton::left));
  EXPECT_EQ(stage.axis(PadAxis::left_y, 1), 0.7F);
  desk.act([](detail::SurfaceListener& window) { window.on_button(Key::enter, false); });

  MessageList got;
  desk.ticker.input().take(Duration::max(), got);
  ASSERT_EQ(got.size(), 4);
  EXPECT_THAT(got[0].as<AxisEvent>(), testing::Optional(testing::Field(&AxisEvent::value, 0)));
  EXPECT_THAT(got[1].as<ButtonEvent>(), testing::Optional(testing::FieldsAre(Button(Key::w), false)));
  EXPECT_THAT(got[2].as<AxisEvent>(), testing::Optional(testing::Field(&AxisEvent::value, 0.7F)));
  EXPECT_THAT(got[3].as<MouseEvent>(), testing::Optional(testing::FieldsAre(glm::vec2(9, 9), glm::vec2(0))));

  desk.act([](detail::SurfaceListener& window) { window.on_axis({PadAxis::left_y, 1, -0.6F}); });
  desk.present({});
  EXPECT_EQ(stage.pressed_control(), Binding(PadAxis::left_y, -1, 0.2F, 1));
  EXPECT_TRUE(stage.actions().released(confirm));
}

}  // namespace
}  // namespace tw::test
