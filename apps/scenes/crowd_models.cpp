#include "scenes/crowd_models.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace scenes {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// The joints, which are also the nodes. Each right-hand joint has the index after its left-hand one.
enum Bone : std::uint16_t { hips = 0, chest = 1, head = 2, arm = 3, forearm = 5, thigh = 7, shin = 9 };

struct BonePlace {
  const char* name;
  std::optional<std::size_t> parent;
  glm::vec3 at;  ///< In metres from between the feet.
};

const std::array<BonePlace, 11> skeleton{{{"hips", {}, {0, 0.92F, 0}},
                                          {"chest", hips, {0, 1.15F, 0}},
                                          {"head", chest, {0, 1.5F, 0}},
                                          {"left arm", chest, {0.25F, 1.4F, 0}},
                                          {"right arm", chest, {-0.25F, 1.4F, 0}},
                                          {"left forearm", arm, {0.25F, 1.12F, 0}},
                                          {"right forearm", arm + 1, {-0.25F, 1.12F, 0}},
                                          {"left thigh", hips, {0.1F, 0.9F, 0}},
                                          {"right thigh", hips, {-0.1F, 0.9F, 0}},
                                          {"left shin", thigh, {0.1F, 0.48F, 0}},
                                          {"right shin", thigh + 1, {-0.1F, 0.48F, 0}}}};

/// An upright capsule. Its skin weights blend from one joint to the other around the height `bend`.
struct Limb {
  float x;
  float top;
  float bottom;
  float radius;
  int upper_joint;
  int lower_joint;
  float bend;
  tw::Color color;
};

tw::ModelPart make_limb(const Limb& limb) {
  constexpr std::uint32_t slices = 14;
  constexpr std::uint32_t rings = 18;
  constexpr float cap_rings = 4;
  tw::ModelPart part{.color = limb.color};
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    const float along = static_cast<float>(ring) - cap_rings;
    const float on_shaft = std::clamp(along, 0.0F, rings - 1 - 2 * cap_rings);
    const float latitude = (on_shaft - along) / cap_rings * full_turn / 4;
    const float height =
        std::lerp(limb.top - limb.radius, limb.bottom + limb.radius, on_shaft / (rings - 1 - 2 * cap_rings));
    for (std::uint32_t slice = 0; slice < slices; ++slice) {
      const float angle = full_turn * static_cast<float>(slice) / slices;
      const float spread = std::max(std::cos(latitude), 0.0F);
      const glm::vec3 normal(std::sin(angle) * spread, std::sin(latitude), std::cos(angle) * spread);
      const glm::vec3 position = glm::vec3(limb.x, height, 0) + normal * limb.radius;
      const float upper = glm::smoothstep(limb.bend - 0.08F, limb.bend + 0.08F, position.y);
      part.vertices.push_back({position, normal});
      part.weights.push_back(
          {{static_cast<std::uint16_t>(limb.upper_joint), static_cast<std::uint16_t>(limb.lower_joint)},
           {upper, 1 - upper, 0, 0}});
      const std::uint32_t left = ring * slices + slice;
      const std::uint32_t right = ring * slices + (slice + 1) % slices;
      if (ring > 0 && ring + 1 < rings) part.indices.insert(part.indices.end(), {left, left + slices, right});
      if (ring + 2 < rings) part.indices.insert(part.indices.end(), {right, left + slices, right + slices});
    }
  }
  return part;
}

/// A fan of triangles from `tip` to a level circle.
tw::ModelPart make_fan(glm::vec3 tip, glm::vec3 center, float radius, std::uint32_t slices) {
  tw::ModelPart part{.vertices = {{tip, {0, 1, 0}}}, .two_sided = true};
  for (std::uint32_t slice = 0; slice < slices; ++slice) {
    const float angle = full_turn * static_cast<float>(slice) / static_cast<float>(slices);
    const glm::vec3 outward(std::sin(angle), 0, std::cos(angle));
    part.vertices.push_back(
        {center + outward * radius, glm::normalize(outward * (tip.y - center.y) + glm::vec3(0, radius, 0))});
    part.indices.insert(part.indices.end(), {0, slice + 1, (slice + 1) % slices + 1});
  }
  return part;
}

/// A sine wave of amplitude `swing` around `middle`, with `beats` cycles in the clip.
struct Sway {
  float middle = 0;
  float swing = 0;
  float phase = 0;  ///< In turns.
  float beats = 1;
};

class ClipMaker {
 public:
  ClipMaker(const char* name, float seconds) : clip_{name}, seconds_(seconds) {}

  /// About x, a positive angle swings what hangs from the joint backwards.
  ClipMaker& turn(int joint, glm::vec3 axis, Sway angle) {
    return add(joint, tw::ClipChannel::Target::rotation, angle,
               [axis](float radians) { return glm::vec4(axis * std::sin(radians / 2), std::cos(radians / 2)); });
  }

  /// The right one is half a cycle behind the left.
  ClipMaker& swing_pair(int left, Sway angle) {
    turn(left, {1, 0, 0}, angle);
    angle.phase += 0.5F;
    return turn(left + 1, {1, 0, 0}, angle);
  }

  ClipMaker& bob(Sway rise) {
    return add(hips, tw::ClipChannel::Target::position, rise,
               [](float metres) { return glm::vec4(skeleton[hips].at + glm::vec3(0, metres, 0), 0); });
  }

  tw::ModelClip done() { return std::move(clip_); }

 private:
  ClipMaker& add(int joint, tw::ClipChannel::Target target, Sway sway, auto value_of) {
    constexpr int keys = 32;
    tw::ClipChannel& channel = clip_.channels.emplace_back(tw::ClipChannel{static_cast<std::size_t>(joint), target});
    for (int key = 0; key <= keys; ++key) {
      const float share = static_cast<float>(key) / keys;
      channel.times.push_back(share * seconds_);
      channel.values.push_back(
          value_of(sway.middle + sway.swing * std::sin(full_turn * (share * sway.beats + sway.phase))));
    }
    return *this;
  }

  tw::ModelClip clip_;
  float seconds_;
};

std::vector<tw::ModelClip> make_clips() {
  constexpr glm::vec3 x(1, 0, 0);
  constexpr glm::vec3 y(0, 1, 0);
  constexpr glm::vec3 z(0, 0, 1);
  ClipMaker idle("Idle", 4);
  idle.turn(chest, x, {0, 0.04F}).turn(head, y, {0, 0.5F}).swing_pair(arm, {0, 0.06F}).swing_pair(forearm, {-0.15F});
  ClipMaker wave("Wave", 1.6F);
  wave.turn(arm, z, {2.2F, 0.15F, 0, 2}).turn(forearm, z, {0.6F, 0.5F, 0, 2}).turn(chest, z, {0.08F, 0.03F});
  ClipMaker walk("Walk", 1.1F);
  walk.swing_pair(thigh, {-0.1F, 0.45F}).swing_pair(shin, {0.4F, 0.4F, -0.25F}).bob({-0.03F, 0.025F, 0.25F, 2});
  walk.swing_pair(arm, {0, 0.4F, 0.5F}).swing_pair(forearm, {-0.35F, 0.2F, 0.5F}).turn(chest, y, {0, 0.1F});
  ClipMaker run("Run", 0.7F);
  run.swing_pair(thigh, {-0.3F, 0.75F}).swing_pair(shin, {0.9F, 0.75F, -0.2F}).bob({-0.02F, 0.05F, 0.75F, 2});
  run.swing_pair(arm, {0.1F, 0.8F, 0.5F}).swing_pair(forearm, {-1.4F, 0.2F, 0.5F}).turn(chest, x, {0.25F});
  return {idle.done(), wave.done(), walk.done(), run.done()};
}

}  // namespace

tw::Model make_crowd_figure() {
  constexpr tw::Color shirt{255, 255, 255};
  constexpr tw::Color trousers{130, 130, 150};
  tw::Model model{.clips = make_clips()};
  for (const auto& [name, parent, at] : skeleton) {
    model.joints.push_back({model.nodes.size(), glm::translate(glm::mat4(1), -at)});
    model.nodes.push_back({name, parent, {.position = parent ? at - skeleton[*parent].at : at}});
  }
  model.parts.push_back(make_limb({0, 1.52F, 0.8F, 0.19F, chest, hips, 1.1F, shirt}));
  model.parts.push_back(make_limb({0, 1.8F, 1.5F, 0.125F, head, head, 0, {255, 235, 215}}));
  for (const int side : {0, 1}) {
    const float sign = side == 0 ? 1 : -1;
    model.parts.push_back(make_limb({0.25F * sign, 1.46F, 0.8F, 0.06F, arm + side, forearm + side, 1.12F, shirt}));
    model.parts.push_back(make_limb({0.1F * sign, 0.98F, 0, 0.085F, thigh + side, shin + side, 0.48F, trousers}));
  }

  tw::ModelPart& hat = model.parts.emplace_back(make_fan({0, 1.92F, 0}, {0, 1.72F, 0.04F}, 0.22F, 16));
  hat.name = "hat";
  hat.node = head;
  return tw::fit(std::move(model), 1);
}

tw::Model make_crowd_ground(const tw::Model& figure) {
  glm::vec3 center(0);
  for (const tw::ModelPart& part : figure.parts) {
    for (const tw::Vertex& vertex : part.vertices) center.y = std::min(center.y, vertex.position.y);
  }
  return {.parts = {make_fan(center, center, 1, 96)}, .levels_of_detail = false};
}

}  // namespace scenes
