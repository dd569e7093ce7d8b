// The mouse as the stage sees it, and conversions between pixels and the world.
#include "render/scaled_harness.hpp"
#include "support/errors.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;

TEST(Mouse, ReachesTheVeryNextFrameWithNoTick) {
  ScaledHarness harness(2);
  Stage& stage = harness.stage;
  EXPECT_FALSE(stage.cursor_over_scene());
  harness.act([](detail::SurfaceListener& window) {
    window.on_cursor({10, 20});
    window.on_button(MouseButton::right, true);
    window.on_cursor({30, 25});
    window.on_wheel({0, 1});
    window.on_wheel({-1, 2});
  });
  harness.present({});
  EXPECT_EQ(stage.cursor(), glm::vec2(60, 50));
  EXPECT_EQ(stage.press_position(MouseButton::right), glm::vec2(20, 40));
  EXPECT_EQ(stage.canvas(ViewId::main).to_points(stage.cursor()), glm::vec2(-10, 5));
  EXPECT_EQ(stage.wheel(), glm::vec2(-1, 3));
  EXPECT_TRUE(stage.cursor_over_scene() && !stage.released(MouseButton::right));

  harness.act([](detail::SurfaceListener& window) {
    window.on_button(MouseButton::right, false);
    window.on_cursor({35, 25});
    window.on_cursor_crossed(false);
  });
  harness.present({});
  EXPECT_TRUE(stage.released(MouseButton::right) && !stage.cursor_over_scene());
  EXPECT_EQ(stage.wheel(), glm::vec2(0));
  EXPECT_EQ(stage.release_position(MouseButton::right), glm::vec2(60, 50));
  stage.capture_cursor(true);
  harness.present({});
  EXPECT_FALSE(stage.released(MouseButton::right));
  EXPECT_EQ(stage.cursor(), glm::vec2(240, 160));
}

TEST(Mouse, IsFollowedWhenTheWindowMovesUnderItAndFromTheFirstMotionOfACapture) {
  ScaledHarness harness(1);
  harness.move_to({10, 20});
  harness.surface.pointer = {90, 70};
  harness.act([](detail::SurfaceListener& window) { window.on_window_moved(); });
  harness.present({});
  EXPECT_EQ(harness.stage.cursor(), glm::vec2(90, 70));
  EXPECT_EQ(harness.stage.mouse_motion(), glm::vec2(0));
  harness.stage.capture_cursor(true);
  harness.move_to({120, 70});
  harness.present({});
  EXPECT_EQ(harness.stage.mouse_motion(), glm::vec2(30, 0));
}

TEST(Ray, ThroughThePixelOfAnObjectMeetsItAtAnyScaleInAnOffsetViewport) {
  const glm::vec3 place(-12, 0, 17);
  const Frame frame = Script().add(1, Position(place), Sphere{2.5F}, Circle{4}, green).tick();
  Camera orthographic = slanted_camera;
  orthographic.lens.orthographic_height = 90;
  for (const float scale : content_scales) {
    for (const Eye& eye : {Eye(slanted_camera), Eye(orthographic), Eye(Camera2D{{9, 5}, 1.7F})}) {
      ScaledHarness harness(scale, Camera{.position = {0, 0, -900}, .target = {0, 0, -999}});
      const ViewId inset =
          harness.stage.open_view({.eye = eye, .viewport = Viewport::inset({150, 110}), .background = black});
      const glm::vec2 seen = find_blob(harness.display.capture(frame), green).center;
      EXPECT_EQ(harness.stage.view_at(seen), inset);
      EXPECT_THAT(harness.stage.to_pixel(place, inset), testing::Optional(is_near(seen.x, seen.y)));

      const bool is_2d = std::holds_alternative<Camera2D>(eye);
      const Ray ray = harness.stage.ray(seen, inset).value_or(Ray{});
      const glm::vec3 met = is_2d ? ray.origin : ray.intersect_plane().value_or(glm::vec3(NAN));
      EXPECT_LT(glm::distance(met, is_2d ? glm::vec3(place.x, place.y, 0) : place), 0.3F)
          << scale << ", " << eye.index();
      EXPECT_NEAR(glm::length(ray.direction), 1, 1e-5);
    }
  }
}

TEST(Ray, GoesByTheEyeAsItIsNowAndAskingMovesNoCamera) {
  const auto chased = [](bool asking) {
    ScaledHarness harness(1, Chase{id(1)});
    glm::vec2 predicted(0);
    harness.display.callbacks().frame.emplace_back([&](Stage& stage) {
      for (int i = 0; asking && i < 3; ++i) predicted = stage.to_pixel({9, 0, -9}).value_or(glm::vec2(0));
    });
    Script script;
    Image image;
    for (const float angle : {0.0F, 1.0F, 1.0F}) {
      script.add(1, Position{angle, 0, 0}, Rotation(glm::angleAxis(angle, glm::vec3(0, 1, 0))));
      image = harness.display.capture(script.add(2, Position{9, 0, -9}, Sphere{1.5F}).tick());
    }
    const glm::vec2 seen = find_blob(image, white).center;
    EXPECT_TRUE(!asking || glm::distance(seen, predicted) < 0.3F);
    return image;
  };
  EXPECT_EQ(chased(true), chased(false));

  ScaledHarness harness(1, slanted_camera);
  EXPECT_FALSE(harness.stage.to_pixel({60, 120, 160}) || harness.stage.ray({9, 9}, ViewId{7}) ||
               harness.stage.view_at({9, 9}));
  EXPECT_FALSE((Ray{{0, 1, 0}, {0, 1, 0}}.intersect_plane() || Ray{{0, 1, 0}, {1, 0, 0}}.intersect_plane()));
}

TEST(Click, GivesThePlaceOnTheSurfaceInTheFrameThatWasSeen) {
  Script script;
  script.add(1, Position{0, -1, 0}, Box{{60, 2, 60}}).add(2, Position{10, 8, 0}, Sphere{8});
  const Frame frame = script.add(3, Position{-20, 30, 0}, Sphere{0.4F}).tick();
  for (const float scale : content_scales) {
    ScaledHarness harness(scale, slanted_camera);
    std::vector<Click> clicks;
    harness.display.callbacks().click.emplace_back([&](Stage&, const Click& click) { clicks.push_back(click); });
    const glm::vec3 on_ball = glm::vec3(10, 8, 0) + 8.0F * glm::normalize(glm::vec3(0.3F, 1, 0.8F));
    for (const auto& [entity, place] :
         {std::pair{id(1), glm::vec3(-15, 0, 20)}, {id(2), on_ball}, {id(3), {-20, 30, 0}}, {Entity{}, {45, 0, -20}}}) {
      harness.stage.main_view().eye = slanted_camera;
      harness.present(frame);
      harness.click(harness.stage.to_pixel(place).value_or(glm::vec2(0)) / scale);
      harness.stage.main_view().eye = ortho_camera;
      harness.present(frame);
      ASSERT_EQ(clicks.size(), 1);
      const Hit hit = std::exchange(clicks, {}).front().hit;
      EXPECT_EQ(hit.entity, entity);
      EXPECT_EQ(hit.position.has_value(), static_cast<bool>(entity));
      EXPECT_LT(glm::distance(hit.position.value_or(hit.ray.intersect_plane().value_or(glm::vec3(NAN))), place), 0.9F)
          << entity;
    }
    harness.click({5, 5});
    harness.present(frame);
    EXPECT_TRUE(clicks.empty()) << "no view is there";
  }
}

TEST(Pick, OnTheStageServesForHoveringAndGivesA2DPlaceInItsObjectsLayer) {
  Harness harness(in_2d());
  const Frame frame = Script().add(1, Position{20, 10}, Circle{9}, Layer{.parallax = 0}).tick();
  std::optional<Hit> hovered;
  harness.display.callbacks().frame.emplace_back([&](Stage& stage) { hovered = stage.pick(stage.cursor()); });
  harness.display.callbacks().draw.emplace_back(
      [](Stage& stage, const DrawContext&) { EXPECT_THAT([&] { stage.pick({1, 1}); }, fails_with("on_frame")); });
  harness.move_to({123, 58});
  const Image before = harness.display.capture(frame);
  EXPECT_FALSE(hovered) << "there was no picture";
  EXPECT_EQ(harness.display.capture(frame), before);
  EXPECT_EQ(hovered.value_or(Hit{}).position, glm::vec3(23.5F, 8.5F, 0));
  EXPECT_EQ(harness.display.stage().pick({123, 58}).value_or(Hit{}).entity, id(1));
  EXPECT_FALSE(harness.display.stage().pick({NAN, 0}));
}

TEST(Selection, HasTheObjectsWhoseBlendedPositionsAreInTheRectangle) {
  for (const float scale : content_scales) {
    ScaledHarness harness(scale);
    harness.stage.main_view().layers = LayerMask::except({5});
    Script script;
    const auto tick = [&](float x) {
      script.add(1, Position{x, 0, 0}, Sphere{})
          .add(2, Position{0, 0, -50}, Box{})
          .add(3, Position{25, 0, 0}, Sphere{9});
      script.add(4, Position{}).add(5, Position{}, Sphere{}, Layer{5}).add(6, Position{}, Circle{});
      script.add(7, Position{0, 0, 900}, Sphere{}).add(8, Position{-25, 0, 0}, Sphere{}, Parent{id(3)});
      return script.add(9, Position{-80, 0, 0}, Sphere{}).tick(0.5F);
    };
    tick(-40);
    harness.present(tick(40));
    const auto pixel_of = [&](float x, float y) { return harness.stage.to_pixel({x, y, 0}).value_or(glm::vec2(0)); };
    EXPECT_THAT(harness.stage.entities_in(pixel_of(20, -9), pixel_of(-90, 9)),
                testing::UnorderedElementsAre(id(1), id(2), id(8)));
  }
}

TEST(SeeThroughView, ShowsThe3DSceneAndPassesOnClicksAndDrags) {
  for (const int samples : {1, 4}) {
    Harness harness({.size = {200, 100}, .camera = ortho_camera, .samples = samples});
    Stage& stage = harness.display.stage();
    const ViewId over = stage.open_view({.eye = Camera2D{}, .background = {0, 0, 0, 0}, .steerable = false});
    Script script;
    script.add(1, Position{}, Box{{120, 60, 1}}, red)
        .add(2, Position{-30, 0}, Rectangle{{20, 20}}, green, Layer{.still = true});
    const Frame frame = script.add(3, Position{30, 0}, Rectangle{{20, 20}}, blue.with_alpha(128), Layer{1}).tick();
    const Image image = harness.display.capture(frame);
    EXPECT_EQ(image.at(100, 50), red);
    EXPECT_EQ(image.at(70, 50), green);
    EXPECT_THAT(image.at(130, 50), LooksLike(Color{127, 0, 128}));
    EXPECT_EQ(harness.display.pick({70, 50}), id(2));
    EXPECT_EQ(harness.display.pick({100, 50}), id(1));
    EXPECT_EQ(stage.view_at({100, 50}), ViewId::main);

    *stage.view(over) = {.eye = Camera{.position = {0, 0, 500}, .lens = {.orthographic_height = 400}},
                         .background = blue.with_alpha(128),
                         .steerable = false};
    const Image in_3d = harness.display.capture(frame);
    EXPECT_EQ(in_3d.at(100, 50), red);
    EXPECT_THAT(in_3d.at(50, 50), LooksLike(Color{127, 0, 128}));
    EXPECT_EQ(harness.display.pick({50, 50}), Entity{});

    stage.view(over)->background.a = 0;
    harness.present(frame);
    harness.act([](detail::SurfaceListener& window) { window.on_wheel({0, 1}); });
    harness.present(frame);
    EXPECT_LT(std::get<Camera>(stage.main_view().eye).lens.orthographic_height, 100);
  }
}

TEST(LayerMask, ChoosesWhatAViewDrawsAndPicksIn2DAnd3D) {
  for (const Eye& eye : {Eye(ortho_camera), Eye(Camera2D{})}) {
    for (const float radius : {9.0F, 1.5F}) {
      UnlitViewer viewer({.size = {200, 100}, .camera = eye});
      Script script;
      const auto shown_with = [&](const LayerMask& layers, int last_order) {
        viewer.stage().main_view().layers = layers;
        script.add(0, Position{-59.5F, 0}, Sphere{radius}, Circle{radius});
        script.builder().add(std::array{id(1), id(2)}, std::array<Position, 2>{{{0.5F, 0}, {60.5F, 0}}},
                             std::vector(2, Sphere{radius}), std::vector(2, Circle{radius}),
                             std::array{Layer{-1}, Layer{last_order}});
        const Image image = viewer.capture(script.tick());
        std::vector<int> shown;
        for (int index = 0; index < 3; ++index) {
          if (image.at(40 + 60 * index, 50) != black) shown.push_back(index);
          EXPECT_EQ(viewer.pick({40 + 60 * index, 50}) == id(index), image.at(40 + 60 * index, 50) != black);
        }
        return shown;
      };
      EXPECT_THAT(shown_with({}, 12), ElementsAre(0, 1, 2));
      EXPECT_THAT(shown_with(LayerMask::only({-1, {10, 19}}), 12), ElementsAre(1, 2));
      EXPECT_THAT(shown_with(LayerMask::only({-1, {10, 19}}), 20), ElementsAre(1));
      EXPECT_THAT(shown_with(LayerMask::except({-1}), 20), ElementsAre(0, 2));
    }
  }
  EXPECT_THAT([] { LayerMask::only({1, 2, 3, 4, 5, 6, 7, 8, 9}); }, fails_with("9 layers"));
}

TEST(LayerMask, KeepsWhatAViewLeavesOutFromBeingMarkedOrFramed) {
  for (const bool is_2d : {false, true}) {
    const auto picture_with = [is_2d](bool secret) {
      UnlitViewer viewer({.size = {200, 100}});
      viewer.stage().main_view().layers = LayerMask::except({5});
      viewer.stage().mark(id(2));
      Script script;
      const auto add = [&](std::uint32_t index, float x, Layer layer) {
        is_2d ? script.add(index, Position{x, 0}, Circle{9}, layer)
              : script.add(index, Position{x, 0}, Sphere{9}, layer);
      };
      add(1, 0, {});
      if (secret) add(2, 12, {5});
      return viewer.capture(script.tick());
    };
    EXPECT_EQ(picture_with(true), picture_with(false)) << is_2d;
  }
}

}  // namespace
}  // namespace tw::test
