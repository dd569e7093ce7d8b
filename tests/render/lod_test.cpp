// Levels of detail: fewer triangles, and the same picture.
#include <glm/gtc/quaternion.hpp>

#include "3d/models/preparation.hpp"
#include "3d/models/shapes.hpp"
#include "render/gl_spy.hpp"

namespace tw::test {
namespace {

/// A square of side 2 in 64 by 64 cells, a little bumpy, whose texture has 64 coloured fields.
Model map_model(float bumps) {
  constexpr std::uint32_t side = 65;
  ModelPart part{.texture = 0};
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const glm::vec2 uv = glm::vec2(i % side, i / side) / (side - 1.0F);
    part.vertices.push_back({{2.0F * uv - 1.0F, bumps * std::sin(9 * uv.x) * std::sin(7 * uv.y)}, {0, 0, 1}, uv});
    if (i % side + 1 < side && i / side + 1 < side)
      part.indices.insert(part.indices.end(), {i, i + 1, i + side, i + side, i + 1, i + side + 1});
  }
  Image fields{64, 64};
  for (int i = 0; i < 64 * 64; ++i) fields.pixels.push_back((i % 64 / 8 + i / 512) % 2 == 0 ? red : green);
  return {{part}, {{fields}}};
}

class Lod : public testing::Test {
 protected:
  struct Drawn {
    Image image;
    int triangles;
  };

  Drawn draw(Model model, bool levels, float scale, Rotation rotation = {}) {
    model.levels_of_detail = levels;
    const Mesh mesh = harness.display.meshes().set({}, std::move(model));
    const Frame frame = Script().add(1, Position{}, mesh, Scale(scale), rotation).tick();
    GlSpy::forget();
    Image image = harness.display.capture(frame);
    return {std::move(image), GlSpy::log.triangles};
  }

  static int differing_pixels(const Image& a, const Image& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) count += difference(a.pixels[i], b.pixels[i]) > 160 ? 1 : 0;
    return count;
  }

  Harness harness{Harness::default_options, GlSpy::load};
};

TEST_F(Lod, HasFewerTrianglesAsAModelShrinksAndKeepsItsOutline) {
  const Model ball = detail::ball_model(64, 32);
  int before = draw(ball, true, 3000).triangles;
  EXPECT_EQ(before, 64 * 62);
  for (const float diameter : {60.0F, 30.0F, 15.0F}) {
    const Drawn coarse = draw(ball, true, diameter);
    EXPECT_LT(coarse.triangles, std::exchange(before, coarse.triangles) * 2 / 3);
    EXPECT_LT(differing_pixels(coarse.image, draw(ball, false, diameter).image), 2 * diameter);
  }
}

TEST_F(Lod, KeepsTheColoursAndTheEdgesOfAMap) {
  Model road = map_model(0);
  road.parts[0].texture.reset();
  for (Vertex& vertex : road.parts[0].vertices) vertex.color = std::abs(vertex.position.x - 0.3F) < 0.1F ? blue : red;
  for (const Model& map : {map_model(0), map_model(0.05F), road}) {
    for (const float scale : {45.0F, 20.0F}) {
      const Image whole = draw(map, false, scale).image;
      const Image coarse = draw(map, true, scale).image;
      EXPECT_LT(differing_pixels(coarse, whole), 4 * scale) << scale;
      EXPECT_EQ(find_blob(coarse, black, 0).area, find_blob(whole, black, 0).area);
    }
  }
  EXPECT_LT(draw(map_model(0.05F), true, 12).triangles, 1500);
  EXPECT_LT(draw(road, true, 20).triangles, 1500);
}

TEST_F(Lod, KeepsTheFoldOfAFlag) {
  Model flag = map_model(0);
  flag.parts[0].texture.reset();
  flag.nodes = {{}, {.rest = {.position = {0, 1, 0}}}};
  flag.joints = {{0}, {1}};
  flag.clips = {{"unused", {{1, ClipChannel::Target::position, {0}, {glm::vec4(0)}}}}};
  for (const Vertex& vertex : flag.parts[0].vertices) {
    const float lift = std::max(1 - 3 * std::abs(vertex.position.x), 0.0F);
    flag.parts[0].weights.push_back({{0, 1}, {1 - lift, lift, 0, 0}});
  }
  EXPECT_LT(differing_pixels(draw(flag, true, 22).image, draw(flag, false, 22).image), 60);
}

TEST_F(Lod, DoesNotLoseAPoleThatIsThinnerThanAPixel) {
  Model pole = detail::ball_model(16, 40);
  for (Vertex& vertex : pole.parts[0].vertices) vertex.position *= glm::vec3(0.02F, 1, 0.02F);
  const Rotation slant = glm::angleAxis(0.6F, glm::vec3(0, 0, 1));
  const int whole = find_blob(draw(pole, false, 45, slant).image, white).area;
  const Drawn coarse = draw(pole, true, 45, slant);
  EXPECT_LT(coarse.triangles, 400);
  EXPECT_NEAR(find_blob(coarse.image, white).area, whole, whole * 0.45);
}

TEST(Welding, SharesEqualVerticesOfAPartWithNoIndicesAndKeepsItsTriangles) {
  ModelPart soup;
  const ModelPart grid = map_model(0).parts[0];
  for (const std::uint32_t index : grid.indices) soup.vertices.push_back(grid.vertices[index]);
  const detail::PreparedModel prepared = detail::prepare({.parts = {soup}, .levels_of_detail = false});
  EXPECT_EQ(prepared.vertices.size(), grid.vertices.size());
  ASSERT_EQ(prepared.indices.size(), soup.vertices.size());
  for (std::size_t i = 0; i < soup.vertices.size(); ++i)
    ASSERT_EQ(glm::vec3(prepared.vertices[prepared.indices[i]].position), soup.vertices[i].position);
}

}  // namespace
}  // namespace tw::test
