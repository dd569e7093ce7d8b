// Drawing over views.
#include "render/random_scene.hpp"
#include "render/scaled_harness.hpp"

namespace tw::test {
namespace {

TEST(Canvas, DrawsEachShapeInPointsFromItsViewsCornerAtAnyScale) {
  for (const float scale : content_scales) {
    ScaledHarness harness(scale);
    harness.display.atlases().set(Atlas{1}, {2, 1, {blue, {0, 255, 255}}}, {});
    const Canvas canvas = harness.stage.canvas(ViewId::main);
    EXPECT_THAT(canvas.size(), is_near(200, 140));
    canvas.rect({30, 20}, {-20, -10}, red);
    canvas.circle({60, 40}, 10, green);
    canvas.line({100, 10}, {160, 90}, white, 4);
    canvas.sprite({20, 100}, {.atlas = {1}, .flip_x = true}, {.scale = {8, 8}});
    canvas.rect({-30, 120}, {40, 90}, {255, 255, 0});
    const Image image = harness.display.capture({});

    const auto in_pixels = [&](float x, float y) { return (ScaledHarness::offset + glm::vec2(x, y)) * scale; };
    const auto is_at = [&](float x, float y) { return is_near(in_pixels(x, y).x, in_pixels(x, y).y); };
    EXPECT_EQ(find_blob(image, red, 0).low, glm::ivec2(in_pixels(10, 10))) << scale;
    EXPECT_EQ(find_blob(image, red, 0).area, 200 * scale * scale);
    EXPECT_THAT(find_blob(image, green).center, is_at(60, 40));
    EXPECT_NEAR(find_blob(image, green, 127).area, 314 * scale * scale, 12 * scale);
    EXPECT_THAT(find_blob(image, white).center, is_at(130, 50));
    EXPECT_NEAR(find_blob(image, white, 127).area, 400 * scale * scale, 15 * scale);
    EXPECT_THAT(find_blob(image, blue).center, is_at(24, 100));
    EXPECT_EQ(find_blob(image, {255, 255, 0}, 0).area, 200 * scale * scale) << "it is cut off at the view's edges";
    EXPECT_EQ(find_blob(harness.display.capture({}), black, 0).area, image.width * image.height) << "for one frame";
  }
}

TEST(Canvas, PinsToWhereTheVeryFrameDrawsAnEntityAtAnyScale) {
  for (const float scale : content_scales) {
    for (const Eye& eye :
         {Eye(slanted_camera), Eye(ortho_camera), Eye(Camera2D{{3, 4}, 1.3F}), Eye(Chase{id(2), {0, 60, 90}})}) {
      ScaledHarness harness(scale, eye);
      Script script;
      const auto tick = [&](float x) {
        script.add(2, Position{x, 0, -x})
            .add(3, Position{}, Parent{id(1)}, Sphere{3}, Circle{5}, Layer{.parallax = 0.5F}, green);
        return script.add(1, Position{2 * x, 9, 0}).tick(0.3F);
      };
      tick(-10);
      const Frame frame = tick(10);
      bool pinned = true;
      harness.display.callbacks().frame.emplace_back([&](Stage& stage) {
        if (pinned) stage.canvas().pinned_to(id(3)).rect({-20, -20}, {40, 40}, red);
        if (auto* camera = std::get_if<Camera>(&stage.main_view().eye)) camera->target.x = -5;  // After the pin.
      });
      const Blob bar = find_blob(harness.display.capture(frame), red, 0);
      pinned = false;
      const Blob ball = find_blob(harness.display.capture(frame), green);
      EXPECT_THAT(bar.center, is_near(ball.center.x, ball.center.y, 0.7F)) << scale << ", eye " << eye.index();
      EXPECT_EQ(bar.size(), glm::ivec2(glm::vec2(40 * scale)));
    }
  }
}

TEST(Canvas, DrawsNothingForWhatIsNotThereOrIsNoNumber) {
  ScaledHarness harness(1, slanted_camera);
  const Canvas canvas = harness.stage.canvas();
  const ViewId closed = harness.stage.open_view({});
  harness.stage.close_view(closed);
  for (const Canvas& nowhere :
       {canvas.pinned_to(id(9)), canvas.pinned_to({60, 120, 160}), canvas.pinned_to({NAN, 0, 0}),
        canvas.pinned_to(id(1), {1e30F, 0, 0}), harness.stage.canvas(closed)}) {
    nowhere.rect({-500, -500}, {1000, 1000});
  }
  for (const float odd : {NAN, INFINITY, -INFINITY, 1e30F}) {
    canvas.rect({odd, odd}, {9, 9});
    canvas.outline({odd, 9}, {9, 9}, white, odd);
    canvas.line({odd, odd}, {odd, 9}, white, 2);
    canvas.circle({odd, 9}, 9);
    canvas.sprite({9, 9}, {{7}}, {.angle = odd});
    canvas.text({odd, 9}, "text");
    canvas.text({9, 9}, "text", {.size = -std::abs(odd)});
  }
  EXPECT_EQ(find_blob(harness.display.capture(Script().add(1, Position{}).tick()), black, 0).area, 240 * 160);
}

TEST(Canvas, DrawsALineOfAnyLengthAsSharplyAsAShortOne) {
  ScaledHarness harness(1);
  const auto line_to = [&](float far) {
    harness.stage.canvas().line({10, 10}, {2 * far + 10, far + 10}, white, 3);
    return find_blob(harness.display.capture({}), white, 127);
  };
  EXPECT_NEAR(line_to(1e9F).area, line_to(500).area, 10);
  EXPECT_EQ(line_to(1e9F).low, line_to(500).low);
}

TEST(Canvas, OfAViewLiesUnderLaterViewsAndThatOfThePictureOverAll) {
  UnlitViewer viewer;
  Stage& stage = viewer.stage();
  stage.open_view({.eye = ortho_camera, .viewport = {{0.5F, 0}, {1, 1}}, .background = blue});
  stage.canvas().rect({0, 60}, {200, 20}, green.with_alpha(128));
  stage.canvas(ViewId::main).rect({0, 0}, {200, 100}, red);
  stage.canvas().outline({20, 20}, {30, 30}, white.with_alpha(128), 3);
  const Image image = viewer.capture({});
  EXPECT_EQ(image.at(10, 10), red);
  EXPECT_EQ(image.at(150, 10), blue);
  EXPECT_THAT(image.at(150, 70), LooksLike(Color{0, 128, 127}));
  EXPECT_EQ(find_blob(image, {255, 128, 128}, 1).area, 30 * 30 - 24 * 24) << "no corner is drawn twice";
}

TEST(Canvas, DrawsFiveThousandHealthBarsWithLabelsAndIconsInAFewCalls) {
  Harness harness;
  harness.display.atlases().set(Atlas{1}, {1, 1, {blue}}, {});
  std::vector<Entity> units;
  std::vector<Position> places;
  for (std::uint32_t i = 0; i < 5'000; ++i) {
    units.push_back(id(i));
    places.emplace_back(static_cast<float>(i % 100) - 50, static_cast<float>(i % 70) - 35);
  }
  Script script;
  script.builder().add(units, places);
  int visited = 0;
  harness.display.callbacks().frame.emplace_back([&](Stage& stage) {
    stage.each<Position>([&](Entity unit, const Position& place) {
      visited += place == places[unit.index] ? 1 : 0;
      const Canvas over = stage.canvas().pinned_to(unit);
      over.rect({0, 0}, {4, 1}, red);
      over.rect({0, 0}, {2, 1}, green);
      over.sprite({0, 3}, {{1}});
      over.text({0, 0}, "7", {.size = 6});
    });
  });
  const Image image = harness.display.capture(script.tick());
  EXPECT_EQ(visited, 5'000);
  EXPECT_EQ(harness.display.draw_calls_2d(), 2);
  EXPECT_GT(find_blob(image, green).area, 100);
}

TEST(Canvas, RedrawsOnlyWhatChangedAndNothingIfNothingDid) {
  Harness harness(in_2d({400, 200}));
  std::string score = "99";
  harness.display.callbacks().frame.emplace_back([&](Stage& stage) {
    stage.canvas().text({10, 10}, score);
    stage.canvas().rect({100, 50}, {250, 120}, red.with_alpha(99));
    stage.canvas().text({110, 60}, "A panel that stays");
  });
  EXPECT_TRUE(harness.present({}));
  EXPECT_FALSE(harness.present({}));
  score = "100";
  EXPECT_TRUE(harness.present({}));
  EXPECT_LT(harness.display.redrawn().mean() * 400 * 200, 21 * 13);
}

/// Draws one shape of a random kind.
void draw_at_random(RandomScene& random, const Canvas& canvas) {
  const glm::vec2 at = random.place();
  const glm::vec2 size{random.between(-30, 30), random.between(-30, 30)};
  const Color color = random.color();
  const float width = random.between(0, 5);
  const std::array<std::function<void()>, 6> kinds{
      [&] { canvas.rect(at, size, color); },
      [&] { canvas.outline(at, size, color, width); },
      [&] { canvas.line(at, at + 3.0F * size, color, width); },
      [&] { canvas.circle(at, 4 * width, color); },
      [&] { canvas.sprite(at, {{1 + random.below(2)}, random.below(4)}, {size / 9.0F, width < 2 ? 0 : width, color}); },
      [&] { canvas.text(at, "Ax 7", {.size = 6 + 5 * std::round(width), .color = color}); }};
  kinds[random.below(kinds.size())]();
}

TEST(Canvas, LeavesTheSamePixelsAsAFullRedrawOverSeeThroughViews) {
  RandomScene scene(7, {160, 120});
  Harness partial(in_2d({160, 120}));
  Harness full({.size = {160, 120}, .camera = in_2d({160, 120}).camera, .redraw = Redraw::full});
  std::vector<unsigned> seeds{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  const Entity pinned = scene.any();
  const std::array atlases{scene.atlas(), scene.atlas()};
  for (Harness* harness : {&partial, &full}) {
    for (const bool smooth : {false, true})
      harness->display.atlases().set({}, atlases.at(smooth ? 1 : 0), {{8, 8}, smooth});
    harness->surface.current_shape.scale = 1.25F;
    const ViewId over = harness->display.stage().open_view(
        {.eye = Camera2D{{60, 60}, 0.5F}, .viewport = Viewport::inset({60, 50}), .background = blue.with_alpha(60)});
    harness->display.callbacks().frame.emplace_back([&, over](Stage& stage) {
      const std::array canvases{stage.canvas(), stage.canvas(ViewId::main), stage.canvas(over),
                                stage.canvas().pinned_to(pinned)};
      for (const unsigned seed : seeds) {
        RandomScene random(seed, {100, 80});
        draw_at_random(random, canvases[seed % canvases.size()]);
      }
    });
  }
  int partly_drawn = 0;
  Frame frame = scene.tick();
  for (unsigned number = 13; number < 160; ++number) {
    if (scene.one_in(3)) frame = scene.tick();
    if (scene.one_in(2)) seeds.insert(seeds.begin() + scene.below(seeds.size()), number);
    if (scene.one_in(2) && seeds.size() > 6) seeds.erase(seeds.begin() + scene.below(seeds.size()));
    if (scene.one_in(5)) std::swap(seeds.front(), seeds[scene.below(seeds.size())]);
    partial.present(frame);
    partly_drawn += partial.display.redrawn().mean() > 0 && partial.display.redrawn().mean() < 1 ? 1 : 0;
    ASSERT_EQ(partial.display.capture(frame), full.display.capture(frame)) << number;
  }
  EXPECT_GT(partly_drawn, 40);
}

}  // namespace
}  // namespace tw::test
