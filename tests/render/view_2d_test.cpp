// What a 2D view draws and picks.
#include <glm/gtc/quaternion.hpp>

#include "render/harness.hpp"
#include "support/errors.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;

/// Two pixels a side, each of its own colour.
const Image quarters{2, 2, {red, green, blue, white}};

/// The two pixels by two whose top left one is at (x, y).
std::vector<Color> block_at(const Image& image, int x, int y) {
  return {image.at(x, y), image.at(x + 1, y), image.at(x, y + 1), image.at(x + 1, y + 1)};
}

Rotation turned_by(float degrees) { return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 0, 1)); }

TEST(View2D, PutsShapesOnExactlyTheirPixelsAndBlendsThemBetweenTicks) {
  Viewer viewer(test_options(in_2d()));
  Script script;
  script.add(1, Position{10, 20, 0}, Rectangle{{10, 4}}, red).add(2, Position{100, 50, 0}, Circle{10}, green).tick();
  script.add(1, Position{30, 20, 0}, Rectangle{{30, 4}}, red).add(2, Position{100, 70, 0}, Circle{30}, green);
  const Image image = viewer.capture(script.add(3, Position{170, 50, 0}, Sphere{9}).tick(0.5F));

  const Blob bar = find_blob(image, red, 0);
  EXPECT_EQ(bar.low, glm::ivec2(10, 18));
  EXPECT_EQ(bar.area, 20 * 4);
  EXPECT_EQ(find_blob(image, red, 254).area, 20 * 4) << "no pixel beside it is touched";
  EXPECT_THAT(find_blob(image, green, 127).center, is_near(100, 60));
  EXPECT_NEAR(find_blob(image, green, 127).area, 3.1416 * 20 * 20, 12);
  EXPECT_EQ(image.at(170, 50), black);
}

TEST(View2D, TheCameraFollowsAnEntityAndAnchoredObjectsKeepToTheEdges) {
  Viewer viewer(test_options({.size = {200, 100}, .background = black, .camera = Camera2D{.follow = {1, 1}}}));
  Script script;
  const Layer corner{.parallax = 0, .anchor = {1, -1}};
  script.add(1, Position{500, 0}, Circle{5}, red).tick();
  script.add(1, Position{700, 0}, Circle{5}, red).add(2, Position{-10, 10}, Circle{5}, green, corner);
  const Image image = viewer.capture(script.tick(0.5F));
  EXPECT_THAT(find_blob(image, red, 127).center, is_near(100, 50));
  EXPECT_THAT(find_blob(image, green, 127).center, is_near(190, 10));
}

TEST(View2D, TheDefaultEyeFindsAWorldThatIsAll2D) {
  Viewer viewer(test_options({.size = {200, 100}, .background = black}));
  Script script;
  script.tick();
  script.add(1, Position{5000, 40}, Circle{5}, red).add(2, Position{5060, 40}, Circle{5}, green);
  EXPECT_THAT(find_blob(viewer.capture(script.tick()), red, 127).center, is_near(70, 50));
}

TEST(View2D, FlipsTurnsAndTintsSprites) {
  Viewer viewer(test_options(in_2d()));
  const Atlas atlas = viewer.add_atlas(quarters);
  const Image image = viewer.capture(Script()
                                         .add(1, Position{11.3F, 0.8F, 0}, Sprite{atlas})
                                         .add(2, Position{21, 1, 0}, Sprite{.atlas = atlas, .flip_x = true})
                                         .add(3, Position{31, 1, 0}, Sprite{.atlas = atlas, .flip_y = true})
                                         .add(4, Position{41, 1, 0}, Sprite{atlas}, turned_by(90))
                                         .add(5, Position{51, 1, 0}, Sprite{atlas}, Color{255, 100, 0})
                                         .add(6, Position{61, 1, 0}, Sprite{atlas, 1})
                                         .add(7, Position{61, 1, 0}, Sprite{{99}})
                                         .add(8, Position{61, 1, 0}, Sprite{})
                                         .add(9, Position{100, 50, 0}, Sprite{atlas}, Scale(10))
                                         .tick());
  EXPECT_THAT(block_at(image, 10, 0), ElementsAre(red, green, blue, white));
  EXPECT_THAT(block_at(image, 20, 0), ElementsAre(green, red, white, blue));
  EXPECT_THAT(block_at(image, 30, 0), ElementsAre(blue, white, red, green));
  EXPECT_THAT(block_at(image, 40, 0), ElementsAre(blue, red, white, green));
  EXPECT_THAT(block_at(image, 50, 0), ElementsAre(red, Color{0, 100, 0}, black, Color{255, 100, 0}));
  EXPECT_THAT(block_at(image, 60, 0), testing::Each(black)) << "no such frame or atlas";
  EXPECT_THAT(block_at(image, 99, 49), ElementsAre(red, green, blue, white));
}

TEST(View2D, ShowsOnlyTheOldOrTheNewFrameOfASprite) {
  Viewer viewer(test_options(in_2d()));
  Image strip{10, 1, std::vector(10, green)};
  strip.pixels.front() = red;
  strip.pixels.back() = blue;
  const Atlas atlas = viewer.add_atlas(strip, {.frame_size = {1, 1}, .smooth = true});
  Script script;
  const Frame first = script.add(1, Position{50, 50, 0}, Sprite{atlas, 0}, Scale(20.5F)).tick();
  EXPECT_EQ(viewer.capture(first).at(50, 50), red);
  Frame frame = script.add(1, Position{53, 50, 0}, Sprite{atlas, 9}, Scale(20.5F)).tick();
  for (const float alpha : {0.0F, 0.1F, 0.5F, 0.9F, 1.0F}) {
    frame.alpha = alpha;
    const Image image = viewer.capture(frame);
    EXPECT_EQ(image.at(50, 50), blue);
    EXPECT_EQ(std::ranges::max(image.pixels, {}, &Color::g).g, 0) << "nor does a frame bleed into the next";
  }
}

TEST(View2D, StacksByLayerAndThenByEntityWhateverTheRows) {
  Viewer viewer(test_options(in_2d()));
  const Position at{50, 50, 0};
  const Rectangle square{{9, 9}};
  const auto top_of = [&](Script& script) { return viewer.capture(script.tick()).at(50, 50); };
  EXPECT_EQ(top_of(Script().add(1, at, square, red).add(2, at, square, green)), green);
  EXPECT_EQ(top_of(Script().add(2, at, square, green).add(1, at, square, red)), green);
  EXPECT_EQ(top_of(Script().add(1, at, square, red).add(2, at, square, green, Layer{-1})), red);
  EXPECT_THAT(top_of(Script().add(1, at, square, red).add(2, at, square, Color{0, 0, 255, 64})),
              LooksLike(Color{191, 0, 64}));
}

TEST(View2D, DrawsManyObjectsInFewCalls) {
  Harness harness(in_2d());
  std::vector<Entity> entities;
  std::vector<Position> positions;
  for (std::uint32_t i = 0; i < 20'000; ++i) {
    entities.push_back(id(i));
    positions.emplace_back(glm::vec3(i % 200, i / 200, 0) + 0.5F);
  }
  Script script;
  script.builder().add(entities, positions, std::vector<Rectangle>(entities.size()));
  EXPECT_EQ(find_blob(harness.display.capture(script.tick()), white, 0).area, 20'000);
  EXPECT_EQ(harness.display.draw_calls_2d(), 2);
}

TEST(View2D, AlignsTextAndShowsAQuestionMarkForWhatTheFontLacks) {
  Viewer viewer(test_options(in_2d()));
  const auto show = [&](const Text& text) {
    return viewer.capture(Script().add(1, Position{100, 50, 0}, text).tick());
  };
  const Blob left = find_blob(show(Text("HHHH", Text::Align::left)), white);
  EXPECT_NEAR(left.low.x, 100, 1);
  EXPECT_NEAR(left.size().x, 4 * 7, 2);
  EXPECT_EQ(find_blob(show(Text("HHHH")), white).low.x, left.low.x - 2 * 7);
  EXPECT_EQ(find_blob(show(Text("HHHH", Text::Align::right)), white).low.x, left.low.x - 4 * 7);
  EXPECT_EQ(find_blob(show(Text("H\nH")), white).size().y, left.size().y + 13);
  EXPECT_EQ(show(Text("a\u20AC\xFF")), show(Text("a??")));
  EXPECT_NE(show(Text("\u00E9")), show(Text("?")));
  EXPECT_THAT([] { return Text(std::string(127, 'x')); }, fails_with("126 bytes", "127"));
}

TEST(View2D, CutsAMasksHolesAndPicksThroughThem) {
  Viewer viewer(test_options(in_2d()));
  Mask mask;
  mask.cut({16, 40}, 10);
  const Image image = viewer.capture(Script()
                                         .add(1, Position{32, 32, 0}, Rectangle{{64, 64}}, red)
                                         .add(2, Position{32, 32, 0}, Rectangle{{64, 64}}, green, mask)
                                         .add(3, Position{50, 10, 0}, Circle{8}, blue)
                                         .tick());
  for (int y = 20; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) ASSERT_EQ(image.at(x, y), mask.solid(x, y) ? green : red) << x << ", " << y;
  }
  EXPECT_NEAR(find_blob(image, red).area, 314, 5);
  EXPECT_EQ(viewer.pick({16, 40}), id(1));
  EXPECT_EQ(viewer.pick({50, 10}), id(3));
  EXPECT_EQ(viewer.pick({43, 3}), id(2)) << "within the circle's bounds, and outside it";
  EXPECT_EQ(viewer.pick({150, 50}), Entity{});
}

TEST(View2D, PansInWholePixelsAndEachLayerByItsParallax) {
  Viewer viewer(test_options(in_2d()));
  const Frame frame = Script()
                          .add(1, Position{0, 0, 0}, Rectangle{{4, 4}}, red)
                          .add(2, Position{0, 10, 0}, Rectangle{{4, 4}}, green, Layer{.parallax = 0.5F})
                          .add(3, Position{0, 20, 0}, Rectangle{{4, 4}}, blue, Layer{.parallax = 0})
                          .tick();
  viewer.stage().main_view().eye = Camera2D{.center = {20.1F, 0}, .fit = {100, 10}};
  const Image image = viewer.capture(frame);
  EXPECT_THAT(find_blob(image, red, 0).center, is_near(60, 50, 0));
  EXPECT_THAT(find_blob(image, green, 0).center, is_near(80, 70, 0));
  EXPECT_THAT(find_blob(image, blue, 0).center, is_near(100, 90, 0));
  EXPECT_EQ(find_blob(image, red, 0).area, 64);
}

TEST(View2D, ADragPansAndTheWheelZoomsAboutTheCursor) {
  Harness harness(in_2d());
  const Frame frame = Script().add(1, Position{30, 30, 0}, Rectangle{{10, 10}}, red).tick();
  harness.present(frame);
  harness.act([](detail::SurfaceListener& window) {
    window.on_cursor({30, 30});
    window.on_button(MouseButton::left, true);
    window.on_cursor({150, 60});
    window.on_button(MouseButton::left, false);
    window.on_wheel({0, 4});
  });
  const Blob blob = find_blob(harness.display.capture(frame), red, 0);
  EXPECT_THAT(blob.center, is_near(150, 60));
  EXPECT_EQ(blob.area, 400);
}

TEST(View2D, SurvivesNumbersThatMakeNoSense) {
  Viewer viewer(test_options(in_2d()));
  Script script;
  std::uint32_t index = 0;
  for (const float odd : {NAN, INFINITY, -1e30F}) {
    script.add(++index, Position{odd, 5, 0}, Circle{5});
    script.add(++index, Position{}, Circle{odd});
    script.add(++index, Position{}, Text("x"), Scale(odd));
    script.add(++index, Position{}, Circle{}, Layer{.parallax = odd});
  }
  const Frame frame = script.add(++index, Position{}, Circle{9}, Scale(0)).tick();
  EXPECT_EQ(find_blob(viewer.capture(frame), black, 0).area, 200 * 100);
  for (const Camera2D& camera : {Camera2D{.zoom = 0}, Camera2D{.zoom = NAN}, Camera2D{{NAN, 0}, INFINITY}}) {
    viewer.stage().main_view().eye = camera;
    EXPECT_EQ(viewer.capture(frame).width, 200);
  }
}

TEST(View2D, RefusesAnAtlasThatCannotBeUsed) {
  Viewer viewer(test_options(in_2d()));
  EXPECT_THAT([&] { viewer.add_atlas({2, 2, {red}}); }, fails_with("2x2", "1 pixels"));
  EXPECT_THAT([&] { viewer.add_atlas(quarters, {.frame_size = {3, 1}}); }, fails_with("2x2", "frames of 3x1"));
  EXPECT_THAT([&] { viewer.add_atlas({20'000, 1, std::vector<Color>(20'000)}); }, fails_with("20000x1", "limit"));
  EXPECT_EQ(viewer.add_atlas(quarters), Atlas{1});
}

}  // namespace
}  // namespace tw::test
