#include "scenes/terrain_land.hpp"

#include <glm/common.hpp>

namespace scenes {
namespace {

/// For each column of pixels, how far the ground and the foot of its grass are below the island's corner.
struct Skyline {
  static constexpr int width = Island::columns * Island::tile;

  explicit Skyline(tw::Random& random) {
    const std::array phases{random.between(0, 7), random.between(0, 7), random.between(0, 7), random.between(0, 7)};
    for (int x = 0; x < width; ++x) {
      const auto along = static_cast<float>(x);
      const float shore = std::max(0.0F, std::abs(along - width / 2.0F) - 700) / 324;
      ground[x] = static_cast<int>(215 + 300 * shore * shore + 48 * tw::sin(along / 150 + phases[0]) +
                                   26 * tw::sin(along / 67 + phases[1]) + 8 * tw::sin(along / 29 + phases[2]));
      roots[x] = ground[x] + static_cast<int>(8 + 2 * tw::sin(along / 3 + phases[3]) + random.between(0, 2));
      blades[x] = ground[x] - static_cast<int>(random.below(3));
    }
  }

  std::array<int, width> ground{};
  std::array<int, width> roots{};
  std::array<int, width> blades{};
};

/// The mask of the tile at `first` pixel that is solid where `inside(x, y)`, or none if that is nowhere.
std::optional<tw::Mask> mask_where(glm::ivec2 first, const auto& inside) {
  tw::Mask mask;
  bool any = false;
  for (int y = 0; y < Island::tile; ++y) {
    for (int x = 0; x < Island::tile; ++x) {
      const bool solid = inside(first.x + x, first.y + y);
      mask.set(x, y, solid);
      any = any || solid;
    }
  }
  return any ? std::optional(mask) : std::nullopt;
}

/// Where an object with `parallax` must be, to be seen at `at` when the camera has not moved.
tw::Position seen_at(glm::vec2 at, float parallax) { return glm::vec3(at - (1 - parallax) * terrain_field / 2.0F, 0); }

}  // namespace

void Island::raise(tw::World& world, tw::Random& random) {
  const Skyline skyline(random);
  for (int index = 0; index < columns * rows; ++index) {
    Tile& here = tiles_[index];
    for (const tw::Entity old : {here.bedrock, here.soil, here.grass}) world.despawn(old);
    here = {};

    const glm::ivec2 cell(index % columns, index / columns);
    const tw::Position middle = glm::vec3(corner + (glm::vec2(cell) + 0.5F) * float{tile}, 0);
    const tw::Sprite soil{art::soil,
                          static_cast<std::uint32_t>(cell.y * art::soil_columns + cell.x % art::soil_columns)};
    if (const auto mask = mask_where(cell * tile, [&](int x, int y) { return y >= skyline.ground[x]; })) {
      here.bedrock = world.spawn(middle, soil, *mask, layer_at(Depth::bedrock), tw::Color{104, 92, 112});
      here.soil = world.spawn(middle, soil, *mask, layer_at(Depth::soil));
    }
    const auto in_turf = [&](int x, int y) { return y >= skyline.blades[x] && y < skyline.roots[x]; };
    if (const auto mask = mask_where(cell * tile, in_turf)) {
      here.grass = world.spawn(middle, tw::Sprite{art::grass}, *mask, layer_at(Depth::grass));
    }
  }
}

bool Island::solid(const tw::Lookup<const tw::Mask>& masks, glm::vec2 at) const {
  at -= corner;
  const bool on_island = at.x >= 0 && at.y >= 0 && at.x < columns * tile && at.y < rows * tile;
  if (!on_island) return false;
  const glm::ivec2 pixel(at);
  const tw::Mask* mask = masks.find(tiles_[pixel.y / tile * columns + pixel.x / tile].soil);
  return mask != nullptr && mask->solid(pixel.x % tile, pixel.y % tile);
}

void Island::blast(const tw::Lookup<tw::Mask>& masks, glm::vec2 center, float radius) const {
  const float scorched = radius + 4;
  center -= corner;
  const glm::ivec2 first = glm::max((center - scorched) / float{tile}, 0.0F);
  const glm::ivec2 last = glm::min((center + scorched) / float{tile}, glm::vec2(columns, rows) - 1.0F);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const Tile& here = tiles_[y * columns + x];
      const glm::vec2 local = center - glm::vec2(x * tile, y * tile);
      if (tw::Mask* soil = masks.find(here.soil)) soil->cut(local, radius);
      if (tw::Mask* grass = masks.find(here.grass)) grass->cut(local, scorched);
    }
  }
}

void spawn_backdrop(tw::World& world, tw::Random& random) {
  constexpr float endless = 8192;
  const glm::vec2 middle = terrain_field / 2.0F;
  world.spawn(seen_at(middle, 0), tw::Sprite{art::sky}, tw::Scale(endless, 1, 1), layer_at(Depth::sky, 0));
  world.spawn(seen_at({730, 262}, 0.03F), tw::Sprite{art::sun}, layer_at(Depth::sun, 0.03F));
  for (int index = -3; index < 8; ++index) {
    const float parallax = random.between(0.08F, 0.2F);
    const glm::vec2 at{240 * static_cast<float>(index) + random.between(0, 120), random.between(70, 230)};
    const tw::Sprite cloud{art::clouds, random.below(art::cloud_kinds), random.chance(0.5F)};
    world.spawn(seen_at(at, parallax), cloud, layer_at(Depth::clouds, parallax));
  }
  constexpr std::array ranges{Depth::far_hills, Depth::middle_hills, Depth::near_hills};
  for (std::uint32_t range = 0; range < ranges.size(); ++range) {
    const auto nearness = static_cast<float>(range);
    const tw::Layer layer = layer_at(ranges[range], 0.25F + 0.2F * nearness);
    const float shift = std::floor(random.between(0, art::hill_size.x));
    for (int copy = -2; copy <= 2; ++copy) {
      const glm::vec2 at(shift + static_cast<float>(copy * art::hill_size.x), 410 + 88 * nearness);
      world.spawn(seen_at(at, layer.parallax), tw::Sprite{art::hills, range}, layer);
    }
  }

  const auto spawn_water = [&](float top, float height, tw::Color color) {
    world.spawn(tw::Position{middle.x, top + height / 2, 0}, tw::Rectangle{{endless, height}}, color,
                layer_at(Depth::sea));
  };
  spawn_water(sea_level, 2, {214, 226, 250, 220});
  spawn_water(sea_level + 2, 12, {64, 116, 190, 170});
  spawn_water(sea_level + 14, 14, {48, 92, 168, 215});
  spawn_water(sea_level + 28, endless, {36, 70, 140});
}

}  // namespace scenes
