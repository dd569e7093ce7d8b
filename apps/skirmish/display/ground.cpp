#include "skirmish/display/ground.hpp"

#include "skirmish/rules/assets.hpp"

namespace skirmish {
namespace {

glm::vec3 paint(const Terrain::Point& point) {
  constexpr glm::vec3 water(55, 115, 160);
  constexpr glm::vec3 sand(190, 178, 125);
  constexpr glm::vec3 meadow(88, 140, 66);
  constexpr glm::vec3 heath(165, 170, 90);
  constexpr glm::vec3 rock(130, 120, 100);
  if (point.height < 0) return water;
  const glm::vec3 grass = glm::mix(meadow, heath, glm::smoothstep(2.0F, 13.0F, point.height));
  const glm::vec3 land = glm::mix(rock, grass, glm::smoothstep(0.45F, 0.8F, point.pace));
  return glm::mix(sand, land, glm::smoothstep(0.2F, 1.2F, point.height));
}

/// A lake is drawn at its surface, so that those who wade through it stand in it.
tw::Vertex make_vertex(const Terrain& terrain, glm::ivec2 node, int first_column) {
  const glm::vec2 place = Terrain::place_of(node);
  const auto surface = [&](float x, float z) { return std::max(terrain.ground(place + glm::vec2(x, z)).y, 0.0F); };
  const glm::vec3 normal(surface(-2, 0) - surface(2, 0), 3, surface(0, -2) - surface(0, 2));
  const float mottle = tw::Random(node.x * Terrain::rows + node.y).between(0.95F, 1.05F);
  const glm::u8vec3 color(paint(terrain.point(node)) * mottle);
  return {{Terrain::place_of({node.x - first_column, 0}).x, std::max(terrain.point(node).height, 0.0F), place.y},
          glm::normalize(normal),
          {},
          {color.r, color.g, color.b}};
}

}  // namespace

void set_ground_models(tw::Viewer& viewer, const Terrain& terrain) {
  for (int first = 0; first + 1 < terrain.columns(); first += meshes::columns_per_tile) {
    tw::ModelPart tile;
    for (int x = first; x <= std::min(first + meshes::columns_per_tile, terrain.columns() - 1); ++x) {
      for (int z = 0; z < Terrain::rows; ++z) {
        const auto here = static_cast<std::uint32_t>(tile.vertices.size());
        const std::uint32_t west = here - Terrain::rows;
        tile.vertices.push_back(make_vertex(terrain, {x, z}, first));
        if (x > first && z > 0)
          tile.indices.insert(tile.indices.end(), {west - 1, west, here, west - 1, here, here - 1});
      }
    }
    viewer.set_model(meshes::ground(first), {.parts = {std::move(tile)}, .levels_of_detail = false});
  }
}

}  // namespace skirmish
