// Where each kind of eye looks.
#include <glm/gtc/quaternion.hpp>

#include "render/fixtures.hpp"

namespace tw::test {
namespace {

TEST(Views, WaitForTheFirstTickAndThenFrameTheWholeDisc) {
  UnlitViewer viewer({.size = {400, 300}});
  SnapshotBuilder builder;
  const auto frame_of = [&](std::int64_t tick, const std::vector<Position>& positions) {
    builder.add(std::array{id(0), id(1), id(2), id(3)}, positions, std::vector(4, Sphere{40}),
                std::array{red, green, blue, white});
    return Frame{.snapshot = builder.finish({tick, tick * tick_length(60)})};
  };
  viewer.capture(frame_of(0, std::vector<Position>(4)));
  viewer.capture(frame_of(1, {{0, 0, 50}, {5, 0, 700}, {10, 0, 1400}, {20, 0, 2000}}));
  const Image image = viewer.capture(frame_of(2, {{2000, 0, 0}, {-2000, 0, 0}, {0, 0, 2000}, {0, 0, -2000}}));
  for (const Color color : {red, green, blue, white}) EXPECT_GT(find_blob(image, color).area, 10) << color;
  EXPECT_GT(find_blob(image, red).center.x - find_blob(image, green).center.x, 300);
}

TEST(Views, StandWellBackFromAHeap) {
  UnlitViewer viewer({.size = {400, 300}});
  std::vector<Entity> entities(400);
  for (std::uint32_t i = 0; i < entities.size(); ++i) entities[i] = id(i);
  Script script;
  script.builder().add(entities, std::vector<Position>(400), std::vector<Sphere>(400));
  EXPECT_THAT(find_blob(viewer.capture(script.tick()), white).area, testing::AllOf(testing::Gt(50), testing::Lt(1000)));
}

TEST(Views, ChaseFromAboveAndBehindAndCloseWhenTheObjectDies) {
  UnlitViewer viewer;
  const ViewId inset = viewer.stage().open_view({.eye = Chase{id(1)}, .viewport = Viewport::inset({80, 80})});
  Script script;
  script.add(1, Position{1000, 0, 0}, Sphere{3}, red).tick();
  script.add(1, Position{1020, 0, 0}, Sphere{3}, red).add(2, Position{1040, 0, 0}, Sphere{3}, green);
  const Image image = viewer.capture(script.tick(0.5F));
  EXPECT_THAT(find_blob(image, red).center, is_near(150, 50));
  EXPECT_THAT(find_blob(image, green).center, is_near(150, 32, 1));  // What lies ahead is straight above it.

  EXPECT_THAT(viewer.capture(script.tick()).at(150, 50), LooksLike(black));
  EXPECT_EQ(viewer.stage().view(inset), nullptr);
}

TEST(Views, LookThroughAnEntitysBlendedLensAndStayPutWhenItDies) {
  UnlitViewer viewer({.size = {200, 100}, .camera = Through{id(1)}});
  const Rotation facing_x = glm::angleAxis(glm::radians(-90.0F), glm::vec3(0, 1, 0));
  Script script;
  const auto add_box = [&]() -> Script& { return script.add(2, Position{50, 0, 0}, Box{{10, 10, 10}}); };
  add_box().add(1, Position{0, 0, 0}, facing_x, Lens{.orthographic_height = 40}).tick();
  const Image image =
      viewer.capture(add_box().add(1, Position{0, 0, 20}, facing_x, Lens{.orthographic_height = 60}).tick(0.5F));
  EXPECT_THAT(find_blob(image, white).center, is_near(80, 50));
  EXPECT_EQ(find_blob(image, white).area, 400);
  EXPECT_EQ(viewer.capture(add_box().tick()), image);
}

TEST(Views, SurviveACameraWithNoDirection) {
  UnlitViewer viewer;
  const Frame frame = Script().add(1, Position{}, Sphere{1}).add(2, Position{0, 10, -10}, Sphere{1}).tick();
  for (const Camera& camera : {Camera{.position = {0, 10, 0}}, Camera{.position = {0, 10, 0}, .target = {0, 10, 0}}}) {
    viewer.stage().main_view().eye = camera;
    EXPECT_THAT(viewer.capture(frame).at(100, 50), LooksLike(white));
  }
}

}  // namespace
}  // namespace tw::test
