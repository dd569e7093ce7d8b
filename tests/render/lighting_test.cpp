// Shadows, and objects that are transparent or unlit, read from the pixels.
#include "render/gl_spy.hpp"

namespace tw::test {
namespace {

/// The sun comes from the left at 45 degrees, and shade is black. So what floats 20 over the wall shades it 20 to the
/// right.
const Lighting slanting_sun{
    .direction = {1, 0, -1}, .sun = glm::vec3(2), .ambient = glm::vec3(0), .shadows = true, .shadow_map_size = 512};

Script& add_wall(Script& script) { return script.add(100, Position{0, 0, -1}, Box{{2000, 2000, 2}}); }

class Shadows : public testing::Test {
 protected:
  Shadows() { viewer.stage().lighting() = slanting_sun; }

  template <class... Components>
  Blob shadow_of(const Components&... components) {
    Script script;
    return find_blob(viewer.capture(add_wall(script).add(1, red, components...).tick()), black, 180);
  }

  UnlitViewer viewer;
};

TEST_F(Shadows, AreOffUnlessAskedFor) {
  viewer.stage().lighting().shadows = Lighting{}.shadows;
  EXPECT_EQ(shadow_of(Position{0, 0, 20}, Box{{10, 10, 0.1F}}).area, 0);
  viewer.stage().lighting().shadows = true;
  viewer.stage().main_view().shadows = false;
  EXPECT_EQ(shadow_of(Position{0, 0, 20}, Box{{10, 10, 0.1F}}).area, 0);
}

TEST_F(Shadows, FallWhereTheSunIsHiddenAndNowhereElse) {
  const Blob box = shadow_of(Position{0, 10, 20}, Box{{16, 16, 0.1F}});
  EXPECT_THAT(box.center, is_near(120, 40, 1.5F));
  EXPECT_NEAR(box.area, 256, 50);
  for (const float radius : {6.0F, 30.0F}) {
    const Blob ball = shadow_of(Position{-300, 0, 300}, Sphere{radius});
    EXPECT_THAT(ball.center, is_near(100, 50, 1.5F)) << "from out of view";
    EXPECT_NEAR(ball.area, 4.44F * radius * radius, 8 * radius);
  }
  EXPECT_THAT(shadow_of(Position{-5000, 0, 5000}, Box{{16, 16, 0.1F}}).center, is_near(100, 50, 1.5F)) << "from afar";
}

TEST_F(Shadows, AreSharpFromAfarThroughAnyLensWhereverItsTargetIs) {
  for (const Lens lens : {Lens{.orthographic_height = 100}, Lens{.field_of_view = 0.02F}}) {
    viewer.stage().main_view().eye = Camera{.position = {0, 0, 5000}, .target = {0, 0, 4900}, .lens = lens};
    viewer.stage().main_view().near_plane = 1000;
    const Blob blob = shadow_of(Position{0, 10, 20}, Box{{16, 16, 0.1F}});
    EXPECT_THAT(blob.center, is_near(120, 40, 1.5F));
    EXPECT_NEAR(blob.area, 256, 50);
  }
}

TEST_F(Shadows, AreCastOnlyByWhatIsOpaqueAndShown) {
  EXPECT_EQ(shadow_of(Position{0, 0, 20}, Box{{10, 10, 0.1F}}, Material{.casts_shadow = false}).area, 0);
  EXPECT_EQ(shadow_of(Position{0, 0, 20}, Box{{10, 10, 0.1F}}, Material{Blending::alpha}).area, 0);

  Model leaf{
      .parts = {{.vertices = {{{-8, -8, 0}, {}, {0, 0}},
                              {{8, -8, 0}, {}, {1, 0}},
                              {{-8, 8, 0}, {}, {0, 1}},
                              {{8, 8, 0}, {}, {1, 1}}},
                 .indices = {0, 1, 2, 2, 1, 3},
                 .texture = 0,
                 .alpha_cutoff = 0.5F,
                 .name = "leaf"}},
      .textures = {{.image = {4, 1, {white, white, white.with_alpha(0), white.with_alpha(0)}}, .smooth = false}}};
  const Mesh mesh = viewer.add_model(leaf);
  const Rotation turned = glm::quat(0, 1, 0, 0);
  EXPECT_EQ(shadow_of(Position{0, 0, 20}, mesh, turned).area, 0) << "the sun sees its back";
  leaf.parts[0].two_sided = true;
  EXPECT_NEAR(shadow_of(Position{0, 0, 20}, viewer.add_model(leaf), turned).area, 128, 35);
  EXPECT_NEAR(shadow_of(Position{0, 0, 20}, mesh).area, 128, 35);
  EXPECT_EQ(shadow_of(Position{0, 0, 20}, mesh, HiddenParts{"leaf"}).area, 0);
}

TEST_F(Shadows, AreTheSameShapeWithAnyFilterAndCountOfCascades) {
  viewer.stage().main_view().eye = Camera{.position = {0, 0, 120}, .lens = {.field_of_view = 0.79F}};
  viewer.stage().lighting().shadow_distance = 200;
  for (const int cascades : {-3, 1, 2, 4, 9}) {
    for (const bool soft : {true, false}) {
      viewer.stage().lighting().shadow_cascades = cascades;
      viewer.stage().lighting().soft_shadows = soft;
      const Blob blob = shadow_of(Position{-300, 10, 320}, Box{{16, 16, 0.1F}});
      EXPECT_THAT(blob.center, is_near(120, 40, 2.0F)) << cascades;
      EXPECT_NEAR(blob.area, 256, 70) << cascades;
    }
  }
}

TEST_F(Shadows, PassOverAModelThatDoesNotReceiveThem) {
  for (const bool receives : {true, false}) {
    const Mesh floor = viewer.add_model(
        {.parts = {{.vertices = {{{-900, -900, 0}}, {{900, -900, 0}}, {{0, 900, 0}}}}}, .receives_shadows = receives});
    const Frame frame = Script().add(1, Position{}, floor).add(2, Position{0, 0, 20}, Box{{16, 16, 0.1F}}, red).tick();
    EXPECT_NEAR(find_blob(viewer.capture(frame), black, 180).area, receives ? 256 : 0, 50);
  }
}

TEST_F(Shadows, OnDotsAreTheSameInEveryFrameOfTwoViews) {
  viewer.stage().open_view({.eye = Camera{{60, 10, 40}}, .viewport = Viewport::inset({90, 90}, {0, 0})});
  Script script;
  for (std::uint32_t i = 0; i < 300; ++i) {
    const glm::vec3 place = 40.0F * glm::sin(glm::vec3(1.1F, 2.3F, 3.7F) * static_cast<float>(i));
    i % 4 == 0 ? script.add(i, Position(place), Box{{6, 6, 6}}) : script.add(i, Position(place), Sphere{0.6F});
  }
  const Frame frame = script.tick();
  const Image first = viewer.capture(frame);
  for (int i = 0; i < 10; ++i) {
    viewer.stage().invalidate();
    ASSERT_TRUE(viewer.capture(frame) == first) << i;
  }
}

// The eye moves by whole pixels and the maps by whole texels, so the picture only slides.
TEST_F(Shadows, HoldStillAsAnOrthographicCameraPans) {
  viewer.stage().lighting().shadow_map_size = 128;
  viewer.stage().lighting().direction = {1, 0.3F, -1};
  Script script;
  const Frame frame = add_wall(script).add(1, Position{-30, 0, 40}, Sphere{12}, red).tick();
  const Image first = viewer.capture(frame);
  EXPECT_GT(find_blob(first, black, 180).area, 300);
  for (const int shift : {1, 2, 7}) {
    const glm::vec3 way(shift, 0, 0);
    viewer.stage().main_view().eye = Camera{ortho_camera.position + way, way, {0, 1, 0}, ortho_camera.lens};
    const Image image = viewer.capture(frame);
    int worst = 0;
    for (int i = 0; i < 60 * 100; ++i)
      worst = std::max(worst, difference(image.at(88 + i % 60, i / 60), first.at(88 + shift + i % 60, i / 60)));
    EXPECT_LE(worst, 13) << shift;
  }
}

TEST(Cascades, KeepTheirTexelsAsTheCameraMovesTurnsAndZooms) {
  detail::SceneChunk everywhere{.centers = {glm::vec3(-1000), glm::vec3(1000)}, .reach = 1};
  const detail::Scene scene{.chunks = {&everywhere, 1}};
  std::map<float, float> focal_by_depth;
  for (int step = 0; step < 50; ++step) {
    const auto t = static_cast<float>(step);
    const Camera camera{.position = {t * 0.37F, 5 + t, 9}, .target = {std::sin(t) * 20, 0, std::cos(t) * 20}};
    const detail::Projection view = detail::make_projection(camera, {{0, 0}, {640, 360}});
    const detail::Cascades cascades = detail::plan_cascades(scene, view, {}, 1024);
    ASSERT_EQ(cascades.count, 4);
    for (const auto& [sun, blend_depth, last_depth] : cascades.list) {
      EXPECT_EQ(focal_by_depth.emplace(last_depth, sun.focal).first->second, sun.focal);
      const glm::vec2 origin = glm::vec2(sun.to_eye[3]) * sun.focal;
      EXPECT_LT(glm::distance(origin, glm::round(origin)), 0.01F);
      const glm::vec3 corner = detail::RenderView{.projection = view}.place_at({0, 0}, last_depth);
      EXPECT_LT(detail::largest_of(sun.matrix() * sun.to_eye * glm::vec4(corner, 1)), 1);
    }
  }
}

// A cascade must keep every caster that can shade its slice of the view, and should leave out those that cannot.
TEST(Cascades, LeaveOutOnlyCastersWhoseShadowsMissTheirSlice) {
  detail::SceneChunk everywhere{.centers = {glm::vec3(-1000), glm::vec3(1000)}, .reach = 1};
  const detail::Scene scene{.chunks = {&everywhere, 1}};
  const detail::Projection view = detail::make_projection(Camera{.position = {5, 40, 30}}, {{0, 0}, {640, 360}});
  for (const glm::vec3 sun : {glm::vec3(0.3F, -0.8F, -0.5F), {-1, -0.1F, 0}, {0, -1, 0}, {0, 0.5F, 1}}) {
    const Lighting lighting{.direction = sun};
    const detail::Cascades cascades = detail::plan_cascades(scene, view, lighting, 1024);
    for (std::size_t i = 0; i < cascades.count; ++i) {
      const detail::CasterVolume volume = detail::caster_volume(view, cascades, i, lighting);
      const float last = cascades.list[i].last_depth;
      for (const float depth : {i == 0 ? 0.1F : cascades.list[i - 1].blend_depth, last}) {
        for (const glm::vec2 pixel : {glm::vec2(0, 0), {640, 0}, {0, 360}, {640, 360}}) {
          const glm::vec3 shaded = detail::RenderView{.projection = view}.place_at(pixel, depth);
          for (const float way : {0.0F, 3.0F, 5000.0F}) EXPECT_TRUE(volume.touches(shaded - sun * way, 0));
          EXPECT_FALSE(volume.touches(shaded + sun * (50 * last), 0));
          EXPECT_FALSE(volume.touches(shaded + (5 * last) * glm::normalize(glm::cross(sun, {1, 2, 3})), 0));
        }
      }
    }
  }
}

constexpr Material glass{Blending::alpha};
constexpr Material fire{Blending::additive};

TEST(Transparency, IsOptIn) {
  UnlitViewer viewer;
  const Image image = viewer.capture(Script().add(1, Position{}, Box{{20, 20, 20}}, red.with_alpha(0)).tick());
  EXPECT_EQ(image.at(100, 50), red);
}

TEST(Transparency, BlendsEveryShapeFromFarToNearBehindWhatIsOpaque) {
  UnlitViewer viewer;
  Script script;
  script.add(1, Position{0, 0, 90}, Sphere{10}, blue.with_alpha(128), glass);
  script.add(2, Position{0, 0, 0}, Sphere{40}, red.with_alpha(128), glass);
  script.add(3, Position{0, 0, 60}, Box{{60, 60, 2}}, green.with_alpha(128), glass);
  script.add(4, Position{20, 0, 70}, Box{{6, 6, 6}}, white);
  const Image image = viewer.capture(script.tick());
  EXPECT_THAT(image.at(100, 50), LooksLike(Color{99, 137, 188}));  // An eighth, a quarter and a half of the light.
  EXPECT_EQ(image.at(120, 50), white);
  EXPECT_EQ(viewer.pick({100, 50}), id(1));
}

TEST(Transparency, AddsLightAndFadesBetweenTicks) {
  UnlitViewer viewer;
  Script script;
  const auto burn = [&](std::uint8_t alpha) {
    script.add(1, Position{0, 0, -50}, Box{{90, 90, 2}}, blue)
        .add(2, Position{}, Sphere{9}, red.with_alpha(alpha), fire);
    return script.add(3, Position{30.5F, 0.5F, 0}, Sphere{2}, green.with_alpha(alpha), fire).tick(0.5F);
  };
  burn(255);
  const Image image = viewer.capture(burn(1));
  EXPECT_THAT(image.at(100, 50), LooksLike(Color{188, 0, 255}));
  EXPECT_THAT(image.at(130, 49), LooksLike(Color{0, 188, 255})) << "as a dot";
  viewer.capture(burn(1));
  EXPECT_EQ(viewer.pick({100, 50}), id(1)) << "through what has all but gone";
}

TEST(Transparency, OfThousandsOfMixedMeshesTakesFewDraws) {
  Harness harness(Harness::default_options, GlSpy::load);
  std::vector<Entity> entities;
  std::vector<Position> positions;
  std::vector<Mesh> meshes;
  std::vector<Color> colors;
  for (std::uint32_t i = 0; i < 5000; ++i) {
    entities.push_back(id(i));
    positions.emplace_back(0, 0, static_cast<float>(i) / -10);
    meshes.push_back(i % 2 == 0 ? Mesh::cube : Mesh::dart);
    colors.push_back(i < 100 ? green : red);
  }
  Script script;
  script.builder().add(entities, positions, meshes, colors, std::vector(5000, Scale(6)), std::vector(5000, glass));
  const Frame frame = script.tick();
  EXPECT_LT(spy_on(harness, frame).draws, 520);
  EXPECT_EQ(harness.display.capture(frame).at(100, 50), green);
}

TEST(Materials, OfAModelsPartsCountOnlyIfItSaysSo) {
  UnlitViewer viewer;
  viewer.stage().lighting() = {.sun = glm::vec3(0), .ambient = glm::vec3(0.5F)};
  const auto part = [](float x, Color color, Material material) {
    return ModelPart{.vertices = {{{x, 0, 0}}, {{x + 20, 0, 0}}, {{x, 20, 0}}}, .color = color, .material = material};
  };
  Model model{{part(0, red.with_alpha(128), glass), part(30, green, {.unlit = true}), part(60, blue, {})}};
  const auto colors = [&](const auto&... components) {
    const Image image = viewer.capture(Script().add(1, Position{}, viewer.add_model(model), components...).tick());
    return Color{image.at(105, 45).r, image.at(135, 45).g, image.at(165, 45).b};
  };
  EXPECT_THAT(colors(), LooksLike(Color{137, 255, 188}));
  model.use_materials = false;
  EXPECT_THAT(colors(), LooksLike(Color{188, 188, 188}));
  EXPECT_THAT(colors(Material{.unlit = true}), LooksLike(Color{255, 255, 255}));
}

}  // namespace
}  // namespace tw::test
