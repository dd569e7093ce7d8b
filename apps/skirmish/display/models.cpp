// Thousands of figures are on screen at once, so each is some thirty triangles. They face -z, and sizes are in metres.
#include "skirmish/display/models.hpp"

#include "skirmish/rules/assets.hpp"

namespace skirmish {
namespace {

constexpr tw::Color skin{235, 190, 150};
constexpr tw::Color steel{205, 210, 220};
constexpr tw::Color leather{95, 70, 50};
constexpr tw::Color wood{170, 130, 75};

/// The nodes of a figure. A horse has its fore and hind legs for the two legs.
enum Node : std::uint8_t { body, first_leg, second_leg, arm };

/// A prism along an axis, with a radius at each end. The far end is closed, and a radius of 0 makes that a point.
struct Limb {
  glm::vec3 from;
  glm::vec3 to;
  glm::vec2 radii;
  tw::Color color;
  int faces = 4;
  Node node = body;
};

tw::ModelPart make_part(const Limb& limb) {
  const glm::vec3 axis = glm::normalize(limb.to - limb.from);
  const glm::vec3 across = glm::normalize(glm::cross(axis, glm::vec3(1, 0.01F, 0)));
  const auto corner = [&](int face, glm::vec3 centre, float radius) {
    const auto [sin, cos] =
        tw::sincos(2 * tw::pi * (static_cast<float>(face % limb.faces) + 0.5F) / static_cast<float>(limb.faces));
    return tw::Vertex{centre + (across * cos + glm::cross(axis, across) * sin) * radius};
  };
  const auto near_corner = [&](int face) { return corner(face, limb.from, limb.radii.x); };
  const auto far_corner = [&](int face) { return corner(face, limb.to, limb.radii.y); };

  // A weapon is thinner than a texel of the shadow map.
  tw::ModelPart part{.color = limb.color, .material = {.casts_shadow = limb.node != arm}, .node = limb.node};
  const auto add = [&](std::initializer_list<tw::Vertex> triangle) {
    part.vertices.insert(part.vertices.end(), triangle);
  };
  for (int face = 0; face < limb.faces; ++face) {
    add({near_corner(face), near_corner(face + 1), far_corner(face)});
    if (limb.radii.y == 0) continue;
    add({near_corner(face + 1), far_corner(face + 1), far_corner(face)});
    if (face >= 2) add({far_corner(0), far_corner(face - 1), far_corner(face)});
  }
  return part;
}

tw::Model make_model(const std::vector<Limb>& limbs) {
  tw::Model model{.nodes = {{}}, .receives_shadows = false};
  std::ranges::transform(limbs, std::back_inserter(model.parts), make_part);
  return model;
}

/// Turns a node through these angles, at even times.
tw::ClipChannel swing(Node node, float seconds, std::initializer_list<float> angles, glm::vec3 axis = {1, 0, 0}) {
  tw::ClipChannel channel{node, tw::ClipChannel::Target::rotation};
  for (const float angle : angles) {
    const tw::Rotation turn = tw::rotation_about(axis, angle);
    channel.times.push_back(seconds * static_cast<float>(channel.times.size()) / static_cast<float>(angles.size() - 1));
    channel.values.emplace_back(turn.x, turn.y, turn.z, turn.w);
  }
  return channel;
}

std::vector<tw::ModelClip> make_clips(Kind kind) {
  const auto blow = static_cast<float>(tw::to_seconds(attack_clip_length));
  const float stride = kind == Kind::rider ? 0.45F : 0.6F;
  const float aim = kind == Kind::archer ? 0.8F : -1.45F;
  return {{"Stand", {swing(arm, 3, {0, 0.08F, 0})}},
          {"Run",
           {swing(first_leg, stride, {0.7F, -0.7F, 0.7F}), swing(second_leg, stride, {-0.7F, 0.7F, -0.7F}),
            swing(body, stride, {-0.14F, -0.04F, -0.14F}), swing(arm, stride, {-0.3F, -0.4F, -0.3F})}},
          {"Attack", {swing(arm, blow, {aim / 2, aim, aim, aim / 2}), swing(body, blow, {0, 0.12F, -0.3F, 0})}},
          {"Fall", {swing(body, 0.5F, {0, 0.4F, 1.5F}, {0, 0, 1})}}};
}

tw::Model make_soldier(Side side, Kind kind) {
  const bool rides = kind == Kind::rider;
  const glm::vec3 hip(0, rides ? 1.5F : 0.85F, 0);
  const glm::vec3 shoulder = hip + glm::vec3(0.36F, 0.45F, 0);
  const glm::vec3 stance =
      rides ? glm::vec3(0, 0, -0.6F) : glm::vec3(-0.15F, 0, 0);  // From between the legs to the first.
  const glm::vec3 groin(0, rides ? 1.05F : 0.9F, 0);
  const auto above = [](glm::vec3 place, float height, float ahead = 0) {
    return place + glm::vec3(0, height, -ahead);
  };

  std::vector<Limb> limbs{{hip, above(hip, 0.65F), {0.27F, 0.4F}, color_of(side)},
                          {above(hip, 0.62F), above(hip, 1.15F), {0.25F, 0}, kind == Kind::archer ? skin : steel},
                          {groin + stance, stance, {rides ? 0.3F : 0.2F, 0}, leather, 3, first_leg},
                          {groin - stance, -stance, {rides ? 0.3F : 0.2F, 0}, leather, 3, second_leg}};
  if (rides) {
    limbs.push_back({{0, 1.2F, -0.8F}, {0, 1.2F, 0.9F}, {0.42F, 0.38F}, {140, 95, 55}});
    limbs.push_back({{0, 1.15F, -0.6F}, {0, 2.05F, -1.4F}, {0.4F, 0}, {140, 95, 55}});
  }
  if (kind == Kind::archer) {
    for (const float tip : {-0.75F, 0.75F})
      limbs.push_back({above(shoulder, 0, 0.65F), above(shoulder, tip, 0.35F), {0.09F, 0}, wood, 3, arm});
  } else {
    limbs.push_back(
        {above(shoulder, -0.8F, 0.2F), above(shoulder, 1.9F, 0.2F), {0.08F, 0}, rides ? steel : wood, 3, arm});
  }

  tw::Model model = make_model(limbs);
  for (const glm::vec3 pivot : {groin + stance, groin - stance, shoulder}) model.nodes.push_back({{}, body, {pivot}});
  model.clips = make_clips(kind);
  return model;
}

}  // namespace

void add_models(tw::Viewer& viewer) {
  for (const Side side : sides) {
    for (const Kind kind : kinds) viewer.set_model(meshes::soldier(side, kind), make_soldier(side, kind));
  }
  constexpr tw::Color white;  // It takes the colour of its entity.
  viewer.set_model(meshes::banner, make_model({{{0, 0, 0}, {0, 5.5F, 0}, {0.14F, 0}, {120, 120, 120}, 3},
                                               {{0, 4.6F, 0}, {2.2F, 4.5F, 0.3F}, {0.55F, 0}, white, 3}}));
  viewer.set_model(meshes::arrow, make_model({{{0, 0, 1.3F}, {0, 0, 0}, {0.11F, 0}, {255, 240, 200}, 3}}));
  viewer.set_model(meshes::beacon, make_model({{{0, -1, 0}, {0, 4, 0}, {1.8F, 1.2F}, {175, 170, 160}, 6},
                                               {{0, 4, 0}, {0, 6, 0}, {0.9F, 0}, {255, 170, 40}}}));
  viewer.set_model(meshes::tree, make_model({{{0, -0.5F, 0}, {0, 4, 0}, {0.4F, 0}, leather, 3},
                                             {{0, 1.2F, 0}, {0, 6.5F, 0}, {1.9F, 0}, {45, 105, 60}, 5}}));
  viewer.set_model(meshes::puff, make_model({{{0, 0, 0}, {0, 0.8F, 0}, {1, 0.5F}, white, 6},
                                             {{0, 0, 0}, {0, -0.8F, 0}, {1, 0.5F}, white, 6}}));
}

}  // namespace skirmish
