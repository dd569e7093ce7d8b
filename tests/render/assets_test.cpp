// The ids of models and atlases, and adding, replacing and removing them.
#include "render/harness.hpp"
#include "support/errors.hpp"

namespace tw::test {
namespace {

Model triangle_of(Color color) { return {{{.vertices = {{{-9, -9, 0}}, {{9, -9, 0}}, {{0, 9, 0}}}, .color = color}}}; }

TEST(Assets, HaveIdsThatAreKnownWithNoViewer) {
  UnlitViewer viewer;
  EXPECT_EQ(viewer.add_model(triangle_of(red)), Mesh::model(0));
  viewer.set_model(Mesh::model(65'535), triangle_of(red));
  EXPECT_EQ(viewer.add_model(triangle_of(green)), Mesh::model(65'536));
  EXPECT_EQ(viewer.capture(Script().add(1, Position{}, Mesh::model(65'536)).tick()).at(100, 50), green);
  viewer.remove_model(Mesh::model(65'536));
  viewer.set_atlas(Atlas{4}, {1, 1, {red}});
  EXPECT_EQ(viewer.add_atlas({1, 1, {red}}), Atlas{5});

  EXPECT_THAT([&] { viewer.set_model(Mesh::cube, triangle_of(red)); }, fails_with("mesh 1 ", "from 64"));
  EXPECT_THAT([&] { viewer.remove_model(Mesh::model(70'000)); }, fails_with("mesh 70064"));
  EXPECT_THAT([&] { viewer.set_atlas({}, {1, 1, {red}}); }, fails_with("atlas 0"));
}

TEST(Assets, AreReplacedAndRemovedInAStillPicture) {
  for (const bool is_2d : {false, true}) {
    UnlitViewer viewer({.size = {200, 100}, .camera = is_2d ? Eye(Camera2D{}) : Eye(ortho_camera)});
    const Frame frame = Script().add(1, Position{}, Mesh::model(3), Sprite{{3}}, Layer{.still = true}).tick();
    viewer.on_frame([](Stage& stage) { stage.canvas().sprite({20, 20}, {{3}}); });
    const auto set = [&](Color color) {
      viewer.set_model(Mesh::model(3), triangle_of(color));
      viewer.set_atlas(Atlas{3}, {4, 4, std::vector(16, color)});
    };
    const auto remove = [&] {
      viewer.remove_model(Mesh::model(3));
      viewer.remove_atlas(Atlas{3});
    };
    const auto expect_shown = [&](Color color) {
      const Image image = viewer.capture(frame);
      EXPECT_EQ(image.at(100, 50), color) << is_2d;
      EXPECT_EQ(image.at(20, 20), color) << is_2d;
      EXPECT_EQ(viewer.pick({100, 50}), color == black ? Entity{} : id(1));
    };
    remove();
    expect_shown(black);
    set(red);
    expect_shown(red);
    set(green);
    expect_shown(green);
    set(red);
    remove();
    expect_shown(black);
    set(blue);
    expect_shown(blue);
  }
}

TEST(Assets, GiveBackTheirMemoryWhenRemoved) {
  Harness harness;
  const auto count_objects = [&] {
    harness.present({});
    harness.display.attach();
    const detail::Gl gl(harness.surface.loader(), false, {});
    int count = 0;
    for (GLuint name = 1; name < 200; ++name) count += gl.IsTexture(name) + gl.IsBuffer(name);
    harness.display.detach();
    return count;
  };
  const int before = count_objects();
  const Mesh mesh = harness.display.meshes().set({}, triangle_of(red));
  const Atlas atlas = harness.display.atlases().set({}, {1, 1, {red}}, {});
  EXPECT_EQ(count_objects(), before + 3);
  harness.display.meshes().remove(mesh);
  harness.display.atlases().remove(atlas);
  EXPECT_EQ(count_objects(), before);
}

}  // namespace
}  // namespace tw::test
