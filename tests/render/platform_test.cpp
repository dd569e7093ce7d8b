// Unusual drivers, monitors and gamepads, and apps that use the same libraries as the viewer.
#include <stb_image.h>
#include <stb_image_write.h>

#include "render/harness.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"
#include "surface/gamepads.hpp"
#include "surface/monitors.hpp"

namespace tw::test {
namespace {

/// Balls that are drawn as a dot, a point sprite and a rectangle.
Frame three_balls() {
  return Script()
      .add(1, Position{-60, 0}, Sphere{2}, red)
      .add(2, Position{-30, 0}, Sphere{15}, green)
      .add(3, Position{40, 0}, Sphere{40}, blue)
      .tick();
}

TEST(Driver, ThatCannotMapABufferStillShowsEveryObject) {
  const Image wanted = Harness().display.capture(three_balls());
  const auto without_mapping = [](const char* name) {
    const PFNGLMAPBUFFERRANGEPROC refuse = [](GLenum, GLintptr, GLsizeiptr, GLbitfield) -> void* { return nullptr; };
    return name == std::string_view("glMapBufferRange") ? reinterpret_cast<DrawContext::Function>(refuse)
                                                        : real_gl_function(name);
  };
  EXPECT_EQ(Harness(Harness::default_options, without_mapping).display.capture(three_balls()), wanted);
}

/// A driver that reports a largest point size of `Size` pixels.
template <int Size>
DrawContext::Function with_small_points(const char* name) {
  const PFNGLGETFLOATVPROC answer = [](GLenum /*point_size_range*/, GLfloat* range) { range[1] = Size; };
  return name == std::string_view("glGetFloatv") ? reinterpret_cast<DrawContext::Function>(answer)
                                                 : real_gl_function(name);
}

TEST(Driver, ThatHasOnlySmallPointsIsGivenNoLargerOnes) {
  const auto points_drawn = [](detail::Surface::Loader loader) {
    Harness harness(Harness::default_options, loader);
    harness.display.attach();
    const detail::Gl gl(loader, false, {});
    GLuint query = 0;
    gl.GenQueries(1, &query);
    gl.BeginQuery(GL_PRIMITIVES_GENERATED, query);
    harness.display.draw(three_balls());
    gl.EndQuery(GL_PRIMITIVES_GENERATED);
    GLint primitives = 0;
    gl.GetQueryObjectiv(query, GL_QUERY_RESULT, &primitives);
    harness.display.detach();
    return 6 - primitives;  // A ball is one point, or else two triangles.
  };
  EXPECT_EQ(points_drawn(with_small_points<64>), 2);
  EXPECT_EQ(points_drawn(with_small_points<16>), 1);
  EXPECT_EQ(points_drawn(with_small_points<1>), 0);
  const Image image = Harness(Harness::default_options, with_small_points<1>).display.capture(three_balls());
  EXPECT_NEAR(find_blob(image, green).area, 707, 12);
  EXPECT_NEAR(find_blob(image, red).area, 12, 4);
}

TEST(Device, IsChosenByItsNumber) {
  EXPECT_FALSE(Viewer(test_options({.size = {8, 8}, .device = 0})).gl_renderer().empty());
  EXPECT_THAT([] { Viewer(test_options({.device = 99})); }, fails_with("no device 99"));
}

TEST(Viewer, PutsBackTheContextThatWasCurrent) {
  UnlitViewer outer;
  UnlitViewer thumbnail;
  const Image wanted = outer.capture(three_balls());
  outer.on_frame([&](Stage& stage) {
    EXPECT_EQ(thumbnail.capture(three_balls()), wanted);
    stage.invalidate();
  });
  EXPECT_EQ(outer.capture(three_balls()), wanted);
}

TEST(Images, AreNotFlippedByTheAppsUseOfStbNorItsByOurs) {
  const ScratchFolder folder;
  const Image image{1, 2, {red, blue}};
  stbi_flip_vertically_on_write(1);
  save_png(image, folder / "ours.png");
  stbi_flip_vertically_on_write(0);
  stbi_set_flip_vertically_on_load(1);
  EXPECT_EQ(load_png(folder / "ours.png"), image);
  glm::ivec2 size(0);
  const std::unique_ptr<stbi_uc, void (*)(void*)> theirs(
      stbi_load((folder / "ours.png").string().c_str(), &size.x, &size.y, nullptr, 4), stbi_image_free);
  stbi_set_flip_vertically_on_load(0);
  EXPECT_EQ(theirs.get()[2], 255) << "blue comes first";
}

TEST(Monitors, AreTheRightOneOrNoGuess) {
  const std::vector<detail::Monitor> two{{{{0, 0}, {1920, 1080}}, 60}, {{{1920, 0}, {2560, 1440}}, 144}};
  EXPECT_EQ(detail::refresh_rate_at(two, {{2000, 900}}), 144);
  EXPECT_EQ(detail::refresh_rate_at(two, {{-50, 900}}), 60);
  EXPECT_FALSE(detail::monitor_under(two, std::nullopt));
  EXPECT_EQ(detail::refresh_rate_at(two, std::nullopt), 144);
  EXPECT_TRUE(detail::monitor_under(std::span(two).first(1), std::nullopt));
  EXPECT_EQ(detail::refresh_rate_at({}, std::nullopt), 0);

  EXPECT_EQ(detail::window_size_for({800, 600}, 2, {3840, 2160}), glm::ivec2(1600, 1200));
  EXPECT_EQ(detail::window_size_for({800, 600}, 2, {1920, 1050}), glm::ivec2(1400, 1050));
  EXPECT_EQ(detail::window_size_for({800, 600}, 2, {640, 480}), glm::ivec2(800, 600));
}

TEST(Gamepads, AreNumberedAsTheyComeAndAnUnmappedTriggerReadsZero) {
  static std::array<std::optional<detail::PadState>, detail::Gamepads::joysticks> plugged;
  plugged = {};
  Harness harness;
  detail::Gamepads pads;
  const Stage& stage = harness.display.stage();
  const auto poll = [&] {
    harness.act([&](detail::SurfaceListener& window) {
      pads.poll(true, window, [](int joystick) { return plugged[joystick]; });
    });
    harness.present({});
  };
  const auto pad_with = [](float left_x, float right_trigger) {
    return detail::PadState{.axes = {left_x, 0, 0, 0, 0, right_trigger}};
  };

  plugged[11] = pad_with(0.25F, -1);  // Those before it are keyboards.
  poll();
  EXPECT_THAT(harness.received<AxisEvent>(), testing::ElementsAre(testing::FieldsAre(PadAxis::left_x, 0, 0.25F)));
  plugged[2] = pad_with(0.75F, -1);
  plugged[11] = pad_with(0.25F, 0);
  poll();
  EXPECT_EQ(stage.axis(PadAxis::left_x, 1), 0.75F);
  EXPECT_EQ(stage.axis(PadAxis::right_trigger), 0.5F);
  EXPECT_EQ(stage.axis(PadAxis::left_trigger), 0);
  plugged[11].reset();
  poll();
  EXPECT_EQ(stage.axis(PadAxis::left_x, 0) + stage.axis(PadAxis::right_trigger, 0), 0);
  EXPECT_EQ(stage.axis(PadAxis::left_x, 1), 0.75F);
}

}  // namespace
}  // namespace tw::test
