// How the vertex shaders interpolate between two ticks, read from the pixels.
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "render/fixtures.hpp"

namespace tw::test {
namespace {

Rotation turned_about_z(float degrees) { return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 0, 1)); }

/// A bar from the origin to x = 40, so that both a half turn and a mirror show.
Model pointer_model() {
  return {{{.vertices = {{{0, -2, 0}}, {{40, -2, 0}}, {{0, 2, 0}}, {{40, 2, 0}}}, .indices = {0, 1, 2, 2, 1, 3}}}};
}

class BlendedTicks : public testing::TestWithParam<bool> {
 protected:
  UnlitViewer viewer{{.size = {200, 100}, .camera = ortho_camera, .baseline_gl = GetParam()}};
  Script script;
};

INSTANTIATE_TEST_SUITE_P(Uploads, BlendedTicks, testing::Bool(),
                         [](const auto& test) { return test.param ? "plain" : "persistent"; });

TEST_P(BlendedTicks, DrawsEveryShapeHalfwayAtABlendOfOneHalf) {
  const auto place_all = [&](float x) {
    script.add(1, Position{x, 45, 0}, Sphere{2}, red).add(2, Position{x, 30, 0}, Sphere{6}, green);
    script.add(3, Position{x, 15, 0}, Box{{8, 8, 8}}, blue).add(4, Position{x, -20, 0}, Sphere{29}, white);
  };
  place_all(-60);
  script.tick();
  place_all(20);
  Frame frame = script.tick();

  for (const auto& [alpha, x] : {std::pair{0.0F, 40.0F}, {0.5F, 80.0F}, {1.0F, 120.0F}}) {
    frame.alpha = alpha;
    const Image image = viewer.capture(frame);
    EXPECT_THAT(find_blob(image, red).center, is_near(x, 5));
    EXPECT_THAT(find_blob(image, green).center, is_near(x, 20));
    EXPECT_THAT(find_blob(image, blue).center, is_near(x, 35));
    EXPECT_THAT(find_blob(image, white).center, is_near(x, 70));
  }
}

TEST_P(BlendedTicks, BlendsScaleAndColour) {
  script.add(1, Position{}, Box{{10, 10, 10}}, Scale{1, 2, 1}, Color{200, 0, 40}).tick();
  const Image image =
      viewer.capture(script.add(1, Position{}, Box{{10, 10, 10}}, Scale{3, 6, 1}, Color{0, 100, 40}).tick(0.5F));
  EXPECT_EQ(find_blob(image, {100, 50, 40}, 1).size(), glm::ivec2(20, 40));
}

TEST_P(BlendedTicks, TurnsFrom179ToMinus179DegreesThrough180) {
  const Mesh pointer = viewer.add_model(pointer_model());
  script.add(1, Position{}, pointer, turned_about_z(179)).tick();
  const Blob blob =
      find_blob(viewer.capture(script.add(1, Position{}, pointer, turned_about_z(-179)).tick(0.5F)), white);
  EXPECT_THAT(blob.center, is_near(80, 50));
  EXPECT_EQ(blob.size(), glm::ivec2(40, 4));
}

TEST_P(BlendedTicks, SnapsAMirror) {
  const Mesh pointer = viewer.add_model(pointer_model());
  script.add(1, Position{}, pointer, Scale{1, 1, 1}).tick();
  Frame frame = script.add(1, Position{}, pointer, Scale{-1, 1, 1}).tick();
  for (const auto& [alpha, x] : {std::pair{0.0F, 120.0F}, {0.1F, 80.0F}, {0.5F, 80.0F}, {1.0F, 80.0F}}) {
    frame.alpha = alpha;
    const Blob blob = find_blob(viewer.capture(frame), white);
    EXPECT_THAT(blob.center, is_near(x, 50)) << alpha;
    EXPECT_EQ(blob.area, 160) << alpha;
  }
}

TEST_P(BlendedTicks, KeepsAChildOnItsParentsArc) {
  const auto place_both = [&](float degrees) {
    script.add(1, Position{10, 0, 0}, turned_about_z(degrees)).add(2, Position{40, 0, 0}, Sphere{5}, Parent{id(1)});
  };
  place_both(0);
  script.tick();
  place_both(90);
  const float reach = 40 / std::numbers::sqrt2_v<float>;
  EXPECT_THAT(find_blob(viewer.capture(script.tick(0.5F)), white).center, is_near(110 + reach, 50 - reach));
}

}  // namespace
}  // namespace tw::test
