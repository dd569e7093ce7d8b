#include "skirmish/display/models.hpp"
#include "skirmish/rules/assets.hpp"

namespace skirmish {
namespace {

glm::vec3 paint(const Terrain::Point& point) {
  constexpr glm::vec3 sand(185, 172, 120);
  constexpr glm::vec3 meadow(88, 140, 66);
  constexpr glm::vec3 heath(165, 170, 90);
  constexpr glm::vec3 rock(130, 120, 100);
  const glm::vec3 grass = glm::mix(meadow, heath, glm::smoothstep(2.0F, 13.0F, point.height));
  const glm::vec3 land = glm::mix(rock, grass, glm::smoothstep(0.45F, 0.8F, point.pace));
  return glm::mix(sand, land, glm::smoothstep(-0.4F, 1.4F, point.height));
}

tw::Vertex make_vertex(const Terrain& terrain, glm::ivec2 node, int first_column) {
  const glm::vec2 place = Terrain::place_of(node);
  const auto height = [&](float x, float z) { return terrain.ground(place + glm::vec2(x, z)).y; };
  const glm::vec3 normal(height(-2, 0) - height(2, 0), 3, height(0, -2) - height(0, 2));
  const float mottle = tw::Random(node.x * Terrain::rows + node.y).between(0.95F, 1.05F);
  const glm::u8vec3 color(paint(terrain.point(node)) * mottle);
  return {.position = {Terrain::place_of({node.x - first_column, 0}).x, terrain.point(node).height, place.y},
          .normal = glm::normalize(normal),
          .color = {color.r, color.g, color.b}};
}

/// A cell with some corners under water has both land and water, which meet in the shoreline.
tw::Model make_tile(const Terrain& terrain, int first_column) {
  tw::ModelPart land;
  tw::ModelPart water{.color = {55, 115, 160}};
  const int end = std::min(first_column + meshes::columns_per_tile, terrain.columns() - 1);
  for (int cell = first_column * (Terrain::rows - 1); cell < end * (Terrain::rows - 1); ++cell) {
    const glm::ivec2 node(cell / (Terrain::rows - 1), cell % (Terrain::rows - 1));
    std::vector<tw::Vertex> corners;
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}})
      corners.push_back(make_vertex(terrain, node + step, first_column));
    const auto wet = std::ranges::count_if(corners, [](const tw::Vertex& corner) { return corner.position.y < 0; });
    for (const tw::Vertex& corner : corners) {
      if (wet < std::ssize(corners)) land.vertices.push_back(corner);
      if (wet > 0) water.vertices.push_back({{corner.position.x, 0, corner.position.z}, {0, 1, 0}});
    }
  }
  return {.parts = {std::move(land), std::move(water)}, .levels_of_detail = false};
}

}  // namespace

void set_ground_models(tw::Viewer& viewer, const Terrain& terrain) {
  for (int column = 0; column + 1 < terrain.columns(); column += meshes::columns_per_tile)
    viewer.set_model(meshes::ground(column), make_tile(terrain, column));
}

}  // namespace skirmish
