// How objects look, read from the pixels.
#include <numbers>

#include "render/fixtures.hpp"
#include "shared/assets/srgb.hpp"

namespace tw::test {
namespace {

float total_light(const Image& image) {
  float total = 0;
  for (const Color pixel : image.pixels) total += detail::to_linear(pixel).g;
  return total;
}

TEST(Drawing, KeepsTheAreaOfASphereAtEveryLevelOfDetail) {
  UnlitViewer viewer;
  for (const float radius : {1.5F, 2.4F, 2.6F, 10.0F, 28.0F, 29.0F, 45.0F}) {
    const float area = std::numbers::pi_v<float> * radius * radius;
    EXPECT_NEAR(total_light(viewer.capture(Script().add(1, Position{}, Sphere{radius}).tick())), area, area * 0.06F)
        << radius;
  }
}

TEST(Drawing, DoesNotShimmerAsASmallSphereCrossesAPixel) {
  UnlitViewer viewer;
  Script script;
  script.add(1, Position{}, Sphere{1.2F}).tick();
  Frame frame = script.add(1, Position{1, 0.7F, 0}, Sphere{1.2F}).tick();
  std::vector<float> lights;
  for (int step = 0; step <= 10; ++step) {
    frame.alpha = static_cast<float>(step) / 10;
    lights.push_back(total_light(viewer.capture(frame)));
  }
  EXPECT_LT(std::ranges::max(lights) / std::ranges::min(lights), 1.1F);
}

TEST(Drawing, ShowsWhatReachesIntoTheViewFromOutside) {
  UnlitViewer viewer;
  for (const float radius : {2.0F, 20.0F, 40.0F}) {
    const Image image = viewer.capture(Script().add(1, Position{-98.5F - radius, 0, 0}, Sphere{radius}).tick());
    EXPECT_GT(image.at(0, 50).g, 200) << radius;
  }
}

TEST(Drawing, MakesACloseSphereRoundAndLitInSrgb) {
  Viewer viewer(test_options({.size = {200, 200}, .camera = Camera{.position = {0, 0, 3}}}));
  viewer.stage().lighting() = unlit;
  const Frame frame = Script().add(1, Position{}, Sphere{1}).tick();
  const float radius = 100 / std::tan(0.4F) / std::sqrt(8.0F);
  EXPECT_NEAR(find_blob(viewer.capture(frame), white).area, std::numbers::pi_v<float> * radius * radius, 60);

  viewer.stage().lighting() = {.direction = {0, 0, -1}, .sun = glm::vec3(0.4F), .ambient = glm::vec3(0.1F)};
  EXPECT_THAT(viewer.capture(frame).at(100, 100), LooksLike(Color{188, 188, 188}));  // Half of white's light.
  viewer.stage().lighting().direction = {0, -1, 0};
  const Image lit_from_above = viewer.capture(frame);
  EXPECT_GT(lit_from_above.at(100, 30).g, 150);
  EXPECT_THAT(lit_from_above.at(100, 150), LooksLike(Color{89, 89, 89}));
}

TEST(Drawing, CutsSpheresByEachOtherAndByBoxes) {
  UnlitViewer viewer;
  Script script;
  script.add(1, Position{-70, 0, 0}, Sphere{20}, red).add(2, Position{-50, 0, 0}, Sphere{20}, green);
  script.add(3, Position{50, 0, 0}, Sphere{40}, blue).add(4, Position{50, 0, 0}, Box{{96, 96, 48}}, white);
  const Image image = viewer.capture(script.tick());
  EXPECT_THAT(image.at(39, 50), LooksLike(red));
  EXPECT_THAT(image.at(40, 50), LooksLike(green));
  EXPECT_EQ(find_blob(image, blue).size(), glm::ivec2(64, 64));  // The cap above z = 24.
}

TEST(Drawing, ShowsEachBuiltInMeshFromOutsideAtItsSize) {
  UnlitViewer viewer;
  viewer.stage().main_view().eye = Camera{.position = {0, 500, 0}, .up = {0, 0, -1}, .lens = ortho_camera.lens};
  const std::vector<std::pair<Mesh, double>> areas{{Mesh::cube, 1},         {Mesh::ball, 0.785}, {Mesh::dart, 0.3},
                                                   {Mesh::cylinder, 0.785}, {Mesh::cone, 0.785}, {Mesh::square, 1}};
  viewer.stage().lighting() = {.direction = {0, -1, 0}, .sun = glm::vec3(1000), .ambient = {0, 0, 0}};
  for (const auto& [mesh, area] : areas) {
    // The red sheet, just under the mesh's middle, hides its far side.
    Script script;
    script.add(1, Position{}, mesh, Scale{80}).add(2, Position{0, -39.9F, 0}, Mesh::square, Scale{99}, red);
    const Blob blob = find_blob(viewer.capture(script.tick()), white);
    EXPECT_NEAR(blob.area, area * 6400, 120) << mesh.id;
    EXPECT_NEAR(blob.center.y, mesh == Mesh::dart ? 63.3 : 50, 0.6) << mesh.id;
  }
}

TEST(Drawing, ShowsEveryOneOfManySmallMeshes) {
  UnlitViewer viewer;
  Script script;
  for (std::uint32_t i = 0; i < 50; ++i) {  // Two whole instances, and part of a third.
    script.add(i, Position(glm::vec3(i % 10, i - i % 10, 0) * glm::vec3(8, 1, 0)), Box{{4, 4, 4}});
  }
  EXPECT_EQ(find_blob(viewer.capture(script.tick()), white).area, 50 * 16);
}

TEST(Drawing, StretchesASphereIntoAnEllipsoid) {
  UnlitViewer viewer;
  const Blob blob = find_blob(viewer.capture(Script().add(1, Position{}, Sphere{10}, Scale{4, 2, 1}).tick()), white);
  EXPECT_EQ(blob.size(), glm::ivec2(80, 40));
}

TEST(Drawing, SkipsWhatHasNoPlaceSizeOrMesh) {
  UnlitViewer viewer({.size = {200, 100}});
  Script script;
  script.add(1, Position{NAN, 0, 0}, Sphere{5}).add(2, Position{INFINITY, 0, 0}, Box{}).add(3, Position{}, Sphere{NAN});
  script.add(4, Position{}, Mesh{}).add(5, Position{}, Mesh{999}).add(6, Sphere{5}).add(7, Position{}, Sphere{5}, red);
  const Image image = viewer.capture(script.tick());
  EXPECT_GT(find_blob(image, red).area, 1000);
  EXPECT_EQ(find_blob(image, white, 254).area, 0);
}

TEST(Drawing, SmoothsEdgesWithMsaa) {
  UnlitViewer viewer({.size = {200, 100}, .camera = ortho_camera, .samples = 4});
  const Image image = viewer.capture(Script().add(1, Position{}, Box{{21, 20, 20}}).tick());
  EXPECT_THAT(image.at(109, 50), LooksLike(white));
  EXPECT_THAT(image.at(110, 50), LooksLike(Color{188, 188, 188})) << "half the light";
}

TEST(Drawing, ShowsALineForOneFrameBehindObjects) {
  UnlitViewer viewer;
  const Frame frame = Script().add(1, Position{}, Box{{20, 20, 20}}).tick();
  viewer.stage().draw_line({-50, 0.5F, 0}, {50, 0.5F, 0}, green);
  EXPECT_NEAR(find_blob(viewer.capture(frame), green).area, 80, 1);
  EXPECT_EQ(find_blob(viewer.capture(frame), green).area, 0);
}

TEST(Drawing, RingsTheMarkedObjectWhileItLives) {
  UnlitViewer viewer;
  Script script;
  viewer.stage().mark(id(1), green);
  const Image image = viewer.capture(script.add(1, Position{30, 10, 0}, Sphere{10}, red).tick());
  EXPECT_THAT(find_blob(image, green).center, is_near(130, 40));
  EXPECT_THAT(image.at(130, 40), LooksLike(red));
  EXPECT_EQ(find_blob(viewer.capture(script.tick()), green).area, 0);
}

TEST(Drawing, LetsAnAppCallOpenGlInEachView) {
  UnlitViewer viewer;
  viewer.on_draw([](Stage& stage, const DrawContext& context) {
    const glm::vec4 clip =
        context.projection * context.view * glm::vec4(stage.pose(id(1)).value_or(Pose{}).position, 1);
    EXPECT_FLOAT_EQ(clip.x, context.id == ViewId::main ? 0.25F : 0.5F);
    if (context.id == ViewId::main) return;
    reinterpret_cast<void (*)(float, float, float, float)>(context.find_function("glClearColor"))(0, 0, 1, 1);
    reinterpret_cast<void (*)(unsigned)>(context.find_function("glClear"))(0x4000);
  });
  viewer.stage().open_view({.eye = ortho_camera, .viewport = Viewport::inset({40, 40})});
  Script script;
  script.add(1, Position{}).tick();
  const Blob blob = find_blob(viewer.capture(script.add(1, Position{50, 0, 0}).tick(0.5F)), blue);
  EXPECT_EQ(blob.low, glm::ivec2(150, 50));
  EXPECT_EQ(blob.area, 1600);
}

}  // namespace
}  // namespace tw::test
