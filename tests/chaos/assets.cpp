#include "chaos/assets.hpp"

#include "chaos/choices.hpp"
#include "chaos/game.hpp"

namespace tw::chaos {
namespace {

/// At times it is too large for one frame to upload.
Image random_image(Random& random) {
  const int side = random.chance(0.05F) ? 800 : 2 * random_int(random, 1, 12);
  Image image{side, side, std::vector(static_cast<std::size_t>(side) * side, random.color())};
  for (int i = 0; i < side; ++i) image.pixels[random.below(side * side)] = random.color().with_alpha(0);
  return image;
}

/// A tube whose top follows the second joint.
ModelPart skinned_tube(std::uint32_t sides) {
  ModelPart tube{.texture = 0, .two_sided = true, .name = "body"};
  for (std::uint32_t side = 0; side <= sides; ++side) {
    const float around = static_cast<float>(side) / static_cast<float>(sides);
    const auto [sine, cosine] = sincos(2 * pi * around);
    for (const float height : {0.0F, 1.0F}) {
      tube.vertices.push_back({{2 * sine, 6 * height, 2 * cosine}, {sine, 0, cosine}, {around, height}});
      tube.weights.push_back({{0, 1}, {1 - height, height, 0, 0}});
    }
    if (side == sides) break;
    for (const std::uint32_t corner : {0, 2, 1, 1, 2, 3}) tube.indices.push_back(2 * side + corner);
  }
  return tube;
}

Model random_model(Random& random) {
  const ModelPart hat{.vertices = {{{-3, 6, 0}}, {{3, 6, 0}}, {{0, 9, 0}}},
                      .color = random.color().with_alpha(150),
                      .material = {static_cast<Blending>(random.below(3))},
                      .name = "hat",
                      .node = 1};
  Model model{.parts = {skinned_tube(random_int(random, 3, 40)), hat},
              .textures = {{random_image(random)}},
              .nodes = {{"root"}, {"top", 0}},
              .joints = {{0}, {1}},
              .levels_of_detail = random.chance(0.5F)};
  if (random.chance(0.2F)) return model;
  model.clips.push_back({"walk", {{1, ClipChannel::Target::position, {0, 0.5F}, {{-2, 0, 0, 0}, {2, 0, 0, 0}}}}});
  model.clips.push_back({"spin", {{0, ClipChannel::Target::rotation, {0, 1}, {{0, 0, 0, 1}, {0, 1, 0, 0}}}}});
  return model;
}

void set_random_atlas(Viewer& viewer, Atlas atlas, Random& random) {
  const Image image = random_image(random);
  viewer.set_atlas(atlas, image, {.frame_size = {image.width / 2, image.height / 2}, .smooth = random.chance(0.5F)});
}

}  // namespace

void change_random_asset(Viewer& viewer, Random& random) {
  const Mesh mesh = Mesh::model(random.below(model_count));
  const Atlas atlas{1 + random.below(atlas_count)};
  const bool removes = random.chance(0.3F);
  if (random.chance(0.6F)) {
    removes ? viewer.remove_model(mesh) : viewer.set_model(mesh, random_model(random));
  } else {
    removes ? viewer.remove_atlas(atlas) : set_random_atlas(viewer, atlas, random);
  }
}

void set_all_assets(Viewer& viewer, Random& random) {
  for (std::uint32_t i = 0; i < model_count; ++i) viewer.set_model(Mesh::model(i), random_model(random));
  for (std::uint32_t i = 1; i <= atlas_count; ++i) set_random_atlas(viewer, Atlas{i}, random);
}

void remove_all_assets(Viewer& viewer) {
  for (std::uint32_t i = 0; i < model_count; ++i) viewer.remove_model(Mesh::model(i));
  for (std::uint32_t i = 1; i <= atlas_count; ++i) viewer.remove_atlas(Atlas{i});
}

}  // namespace tw::chaos
