#include <glm/gtc/quaternion.hpp>
#include <random>

#include "render/harness.hpp"

namespace tw::test {
namespace {

auto picked(Entity entity) { return testing::ElementsAre(testing::Field(&PickEvent::entity, entity)); }

/// Far enough apart that no blend of two passes for a third.
Color color_of(std::uint32_t index) {
  return {static_cast<std::uint8_t>(index * 7), static_cast<std::uint8_t>(255 - index * 7),
          static_cast<std::uint8_t>(40 + index * index * 37 % 211)};
}

TEST(Picking, AgreesWithThePixelsOfOverlappingShapes) {
  UnlitViewer viewer({.size = {120, 90}, .camera = Camera{.position = {10, 20, 90}}});
  constexpr std::uint32_t count = 36;
  std::mt19937 random(3);
  const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
  Script script;
  for (int tick = 0; tick < 2; ++tick) {
    if (tick > 0) script.tick();
    for (std::uint32_t i = 0; i < count; ++i) {
      const Position at{between(-50, 50), between(-40, 40), between(-30, 30)};
      const Rotation rotation = glm::angleAxis(between(0, 6), glm::vec3(0.6F, 0.8F, 0));
      if (i % 3 == 0) script.add(i, at, color_of(i), Sphere{between(1, 14)});
      if (i % 3 == 1) script.add(i, at, color_of(i), rotation, Box{{12, 5, 9}});
      if (i % 3 == 2) script.add(i, at, color_of(i), rotation, Mesh::dart, Scale{25});
    }
  }
  const Image image = viewer.capture(script.tick(0.3F));

  int objects = 0;
  int gaps = 0;
  for (int pixel = 0; pixel < image.width * image.height; pixel += 17) {
    const glm::ivec2 at(pixel % image.width, pixel / image.width);
    if (image.pixels[pixel] == black) {
      EXPECT_EQ(viewer.pick(at), Entity{}) << at.x << ", " << at.y;
      ++gaps;
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      if (difference(image.pixels[pixel], color_of(i)) > 1) continue;
      EXPECT_EQ(viewer.pick(at), id(i)) << at.x << ", " << at.y;
      ++objects;
    }
  }
  EXPECT_GT(objects, 100);
  EXPECT_GT(gaps, 100);
  EXPECT_EQ(viewer.pick({-1, 500}), Entity{});
}

TEST(Picking, FindsWhatIsDrawnInAnOffsetViewportAtEveryScale) {
  Harness harness;
  harness.display.stage().open_view(
      {.eye = Camera{.position = {1000, 0, 90}, .target = {1000, 0, 0}}, .viewport = Viewport::inset({60, 60})});
  Script script;
  script.add(1, Position{60, -10, 0}, Box{{90, 90, 1}}, blue).add(2, Position{1020, 15, 0}, Sphere{2.5F}, red);
  const Frame frame = script.tick();
  // Some desktops count the cursor in points, and some in pixels.
  for (const auto& [scale, pixels_per_unit] : {std::pair{1.0F, 1.0F}, {1.5F, 1.5F}, {2.0F, 2.0F}, {2.0F, 1.0F}}) {
    const glm::vec2 pixels = glm::vec2(200, 100) * scale;
    harness.surface.current_shape = {pixels, pixels / pixels_per_unit, scale};
    const Blob blob = find_blob(harness.display.capture(frame), red);
    EXPECT_THAT(blob.center / scale, is_near(175.8F, 48.2F, 0.6F));
    for (const auto& [offset, entity] : {std::pair{0.0F, id(2)}, {-5.0F, Entity{}}, {-55.0F, id(1)}}) {
      harness.present(frame);
      harness.click((blob.center + glm::vec2(offset * scale, 0)) / pixels_per_unit);
      harness.present(frame);
      EXPECT_THAT(harness.received<PickEvent>(), picked(entity)) << scale << " " << offset;
    }
  }
}

TEST(Picking, FindsWhatTheFrameOnTheScreenShowedWhileTheCameraMoves) {
  Harness harness;
  std::vector<Entity> heard;
  harness.display.callbacks().pick.emplace_back([&](Stage&, const PickEvent& pick) { heard.push_back(pick.entity); });
  harness.display.callbacks().frame.emplace_back([](Stage& stage) {
    auto& camera = std::get<Camera>(stage.main_view().eye);
    camera.position.x = camera.target.x += 20;
  });
  Script script;
  const auto row_at = [&](float y) {
    for (std::uint32_t i = 1; i <= 6; ++i) script.add(i, Position{20 * static_cast<float>(i), y, 0}, Sphere{8});
    return script.tick(0.5F);
  };
  row_at(-20);
  harness.present(row_at(20));
  harness.present(row_at(60), [&] { harness.click({100, 50}); });  // The next frame is drawn, and not yet shown.
  harness.present(script.tick());
  EXPECT_THAT(harness.received<PickEvent>(), picked(id(1)));
  EXPECT_THAT(heard, testing::ElementsAre(id(1)));
}

TEST(Picking, TakesADragForAnOrbitAndNotAClick) {
  Harness harness({.size = {200, 100}, .camera = Camera{}});
  const Frame frame = Script().add(1, Position{}, Sphere{3}).tick();
  harness.present(frame);
  harness.act([](detail::SurfaceListener& window) {
    window.on_cursor({100, 50});
    window.on_button(MouseButton::left, true);
    window.on_cursor({160, 5000});
    window.on_button(MouseButton::left, false);
    window.on_cursor({100, 50});
    window.on_wheel({0, 5});
  });
  harness.present(frame);
  EXPECT_THAT(harness.received<PickEvent>(), testing::IsEmpty());
  const glm::vec3 eye = std::get<Camera>(harness.display.stage().main_view().eye).position;
  EXPECT_NEAR(glm::length(eye), 5, 0.1);
  EXPECT_GT(eye.y, 4.9F);
  EXPECT_LT(eye.x, 0);
  EXPECT_GT(eye.z, 0) << "it must stop short of the pole";
}

TEST(Picking, AnswersEveryClickOfABurst) {
  Harness harness;
  const Frame frame = Script().add(1, Position{}, Sphere{9}).tick();
  harness.present(frame);
  for (int i = 0; i < 20; ++i) harness.click({100, 50});
  for (int i = 0; i < 3; ++i) harness.present(frame);
  EXPECT_THAT(harness.received<PickEvent>(),
              testing::AllOf(testing::SizeIs(20), testing::Each(testing::Field(&PickEvent::entity, id(1)))));
}

}  // namespace
}  // namespace tw::test
