#include "skirmish/rules/terrain.hpp"

namespace skirmish {
namespace {

constexpr float lake_bed = -0.8F;
constexpr float wading_pace = 0.3F;

struct Wave {
  glm::vec2 frequency;
  float phase;
  float height;
};

std::array<Wave, 7> draw_waves(tw::Random& random) {
  std::array<Wave, 7> waves{};
  float length = 110;
  for (Wave& wave : waves) {
    wave = {glm::vec2(random.direction_2d()) * (2 * tw::pi / length), random.between(-tw::pi, tw::pi), length / 50};
    length *= 0.76F;
  }
  return waves;
}

}  // namespace

Terrain Terrain::generate(float width, int beacons, tw::Random& random) {
  const auto height_at = [&, waves = draw_waves(random)](glm::vec2 place) {
    place.y = std::abs(place.y);
    const float ridge = -tw::cos(2 * tw::pi * place.x * static_cast<float>(beacons) / width);
    float height = 3 + (1.5F + 6.5F * ridge) * tw::exp(-place.y * place.y / 700) + place.y / 22;
    for (const Wave& wave : waves) height += wave.height * tw::sin(glm::dot(wave.frequency, place) + wave.phase);
    return std::max(height, lake_bed);
  };

  Terrain terrain;
  for (int x = 0; x <= static_cast<int>(width / cell); ++x) {
    for (int z = 0; z < rows; ++z) {
      const glm::vec2 place = place_of({x, z});
      const auto rise = [&](glm::vec2 step) { return height_at(place + step) - height_at(place - step); };
      const glm::vec2 slope(rise({0.5F, 0}), rise({0, 0.5F}));
      const float height = height_at(place);
      terrain.points.push_back({height, height < 0 ? wading_pace : 1 / (1 + 2 * glm::dot(slope, slope))});
    }
  }
  return terrain;
}

}  // namespace skirmish
