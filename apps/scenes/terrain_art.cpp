#include "scenes/terrain_art.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>

#include <tickwork/sim/random.hpp>

namespace scenes::art {
namespace {

using Paint = glm::vec4;  // sRGB from 0 to 255, and alpha from 0 to 1.

constexpr Paint ink{34, 26, 44, 1};

/// A picture of `frames` across and down, in which `shade(frame, at)` gives the pixel whose middle is `at` in a frame.
Picture compute(glm::ivec2 frame_size, glm::ivec2 frames, const auto& shade) {
  Picture picture{frame_size * frames, frame_size};
  picture.pixels.reserve(static_cast<std::size_t>(picture.size.x) * picture.size.y);
  for (int y = 0; y < picture.size.y; ++y) {
    for (int x = 0; x < picture.size.x; ++x) {
      const glm::ivec2 cell = glm::ivec2(x, y) / frame_size;
      const Paint paint = shade(cell.y * frames.x + cell.x, glm::vec2(x % frame_size.x, y % frame_size.y) + 0.5F);
      const glm::u8vec4 bytes = glm::clamp(paint * Paint(1, 1, 1, 255) + 0.5F, 0.0F, 255.0F);
      picture.pixels.push_back({bytes.r, bytes.g, bytes.b, bytes.a});
    }
  }
  return picture;
}

float ramp(float value) { return std::clamp(value, 0.0F, 1.0F); }
Paint fade(Paint from, Paint to, float part) { return glm::mix(from, to, ramp(part)); }
Paint lit(Paint paint, float light) { return paint * Paint(light, light, light, 1); }
Paint thinned(Paint paint, float alpha) { return paint * Paint(1, 1, 1, ramp(alpha)); }

/// The same random numbers for the same cell.
tw::Random random_for_cell(glm::ivec2 cell) { return tw::Random(static_cast<std::uint64_t>(cell.x * 7919 + cell.y)); }

/// How far `at` is from a line with round ends.
float from_line(glm::vec2 at, glm::vec2 start, glm::vec2 end) {
  const glm::vec2 way = end - start;
  return glm::distance(at, start + way * ramp(glm::dot(at - start, way) / glm::dot(way, way)));
}

Picture paint_sky() {
  return compute({1, 768}, {1, 1}, [](int, glm::vec2 at) {
    const Paint high = fade({zenith.r, zenith.g, zenith.b, 1}, {132, 128, 186, 1}, at.y / 210);
    return fade(fade(high, {250, 176, 150, 1}, (at.y - 150) / 190), {255, 222, 160, 1}, (at.y - 320) / 110);
  });
}

Picture paint_sun() {
  return compute({320, 320}, {1, 1}, [](int, glm::vec2 at) {
    const float reach = glm::distance(at, glm::vec2(160));
    const float glow = ramp(1 - reach / 160);
    return fade({255, 214, 150, 0.9F * glow * glow}, {255, 248, 222, 1}, 40 - reach);
  });
}

Picture paint_clouds() {
  return compute({208, 64}, {1, cloud_kinds}, [](int kind, glm::vec2 at) {
    tw::Random random(kind + 3);
    float inside = -1;
    for (int puff = 0; puff < 9; ++puff) {
      const float along = static_cast<float>(puff - 4) / 4;
      const float radius = random.between(0.6F, 1) * (32 - 22 * std::abs(along));
      inside = std::max(inside, radius - glm::distance(at, {104 + 82 * along, 56 - 0.6F * radius}));
    }
    return thinned(fade({255, 240, 236, 0.85F}, {238, 160, 164, 0.8F}, (at.y - 18) / 40), std::min(inside, 56 - at.y));
  });
}

/// How far down a range of hills its ridge is. The farthest is jagged, and pines stand on the others.
float ridge(int range, float x) {
  tw::Random random(range + 11);
  float depth = range == 0 ? 10 : 95;
  for (const float waves : {2.0F, 3.0F, 7.0F, 13.0F, 29.0F}) {
    const float angle = 2 * tw::pi * waves * x / hill_size.x + random.between(0, 6);
    depth +=
        range == 0 ? 170 / waves * std::abs(tw::sin(angle / 2)) : 110 / (waves * std::sqrt(waves)) * tw::sin(angle);
  }
  if (range == 0) return depth;
  const float width = 8.0F * static_cast<float>(range);
  tw::Random pine = random_for_cell({static_cast<int>(x / width), range});
  const float height = pine.chance(0.7F) ? pine.between(0.7F, 1.7F) * width : 0;
  return depth - height * (1 - std::abs(2 * glm::fract(x / width) - 1));
}

Picture paint_hills() {
  constexpr std::array<Paint, 3> tops{{{142, 116, 168, 1}, {96, 92, 146, 1}, {48, 68, 104, 1}}};
  constexpr std::array<Paint, 3> mists{{{236, 172, 160, 1}, {176, 134, 156, 1}, {88, 96, 132, 1}}};
  std::vector<float> ridges;
  for (int range = 0; range < 3; ++range) {
    for (int x = 0; x < hill_size.x; ++x) ridges.push_back(ridge(range, static_cast<float>(x) + 0.5F));
  }
  return compute(hill_size, {1, 3}, [&](int range, glm::vec2 at) {
    const float below = at.y - ridges[range * hill_size.x + static_cast<int>(at.x)];
    return thinned(fade(tops[range], mists[range], (at.y - 70) / 190), below);
  });
}

Picture paint_soil() {
  constexpr int tile = tw::Mask::cells;
  return compute({tile, tile}, {soil_columns, soil_rows}, [](int frame, glm::vec2 at) {
    at += glm::vec2(frame % soil_columns, frame / soil_columns) * float{tile};
    const float angle = 2 * tw::pi * at.x / (soil_columns * tile);
    const float stratum = (at.y + 5 * tw::sin(angle + at.y / 50) + 2 * tw::sin(3 * angle)) / 26;
    const float grain = random_for_cell(at / 2.0F).between(-0.04F, 0.04F);
    const Paint earth = lit(fade({184, 124, 78, 1}, {112, 70, 62, 1}, (at.y - 90) / 330),
                            random_for_cell({stratum, 0}).between(0.9F, 1.06F) + grain);

    constexpr float spacing = 16;
    tw::Random pebble = random_for_cell(at / spacing);
    const glm::vec2 away = glm::mod(at, spacing) - glm::vec2{pebble.between(5, 11), pebble.between(5, 11)};
    const float radius = pebble.chance(0.22F) ? pebble.between(1.5F, 4.5F) : 0;
    if (glm::length(away * glm::vec2(1, 1.4F)) >= radius) return earth;
    return lit(fade(earth, {176, 160, 156, 1}, 0.6F), 1 - 0.3F * away.y / radius);
  });
}

Picture paint_grass() {
  return compute(glm::ivec2(tw::Mask::cells), {1, 1}, [](int, glm::vec2 at) {
    return fade({86, 160, 66, 1}, {150, 204, 84, 1}, random_for_cell(at / glm::vec2(1, 4)).unit());
  });
}

Paint paint_walker_pixel(int stance, glm::vec2 at) {
  Paint paint(0);
  const auto lay = [&](float outside, Paint fill) {  // A shape with an outline, over what is there.
    if (outside < 1) paint = outside < 0 ? fill : ink;
  };
  const bool walking = stance < int{strides};
  const float swing = walking ? 3 * tw::cos(static_cast<float>(stance) * tw::pi / 2) : 2;
  const glm::vec2 body(14, walking && stance % 2 == 1 ? 17 : 18);
  if (stance == int{floating}) {
    lay(std::min(from_line(at, {3, 7}, body), from_line(at, {25, 7}, body)) + 0.45F, ink);
    lay(std::max(glm::distance(at, {14, 15}) - 14, at.y - 7), Paint(255, 255, 255, 1));
  }
  if (stance == int{aiming}) lay(from_line(at, {9, 19}, {23, 5}) - 2.2F, {130, 130, 140, 1});
  for (const float side : {-1.0F, 1.0F}) {
    const glm::vec2 foot(13.5F + side * swing, stance == int{tumbling} ? 25 + side : 26);
    lay(from_line(at, foot, foot + glm::vec2(2, 0)) - 1, {170, 170, 170, 1});
  }
  lay(glm::distance(at, body) - 6.6F, lit({255, 255, 255, 1}, at.y - at.x / 3 > body.y - 2 ? 0.8F : 1));
  if (stance != int{floating}) {
    lay(std::max(glm::distance(at, body) - 7.6F, at.y - body.y + 3.2F), {120, 120, 128, 1});
  }
  for (const float eye : {1.5F, 4.5F}) {
    if (std::abs(at.x - body.x - eye) < 0.6F && std::abs(at.y - body.y) < 1.1F) paint = ink;
  }
  return paint;
}

Picture paint_shell() {
  Picture picture = compute({14, 8}, {1, 1}, [](int, glm::vec2 at) {
    const float inside = 3.2F - from_line(at, {4, 4}, {10, 4});
    return thinned(fade(ink, at.x > 9 ? Paint(240, 80, 60, 1) : Paint(226, 226, 216, 1), inside - 1), inside);
  });
  picture.smooth = true;
  return picture;
}

}  // namespace

std::vector<Picture> paint() {
  return {paint_sky(),
          paint_sun(),
          paint_clouds(),
          paint_hills(),
          paint_soil(),
          paint_grass(),
          compute(walker_size, {stances, 1}, paint_walker_pixel),
          paint_shell()};
}

}  // namespace scenes::art
