// Compares the vertices that the shaders compute with a reference on the CPU.
#include <random>

#include "3d/models/preparation.hpp"
#include "render/gl_spy.hpp"
#include "render/reference_skinning.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

class RandomRig {
 public:
  explicit RandomRig(unsigned seed) : random_(seed) {}

  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
  std::size_t below(std::size_t count) { return random_() % count; }
  glm::vec4 vector(float low, float high) {
    return {between(low, high), between(low, high), between(low, high), between(low, high)};
  }
  Pose pose(float reach) {
    return {glm::vec3(vector(-reach, reach)), glm::quat(as_quaternion(vector(-1, 1))), glm::vec3(vector(0.7F, 1.3F))};
  }

  Playback playback(Duration now) {
    const std::array<NameHash, 4> names{"a", "b", "c", "absent"};
    return {names[below(4)], now + below(2000) * 1ms - 1500ms, below(3000) * 1ms, between(-2, 2), below(3) > 0};
  }

  /// Its nodes are in no order, some never move, and its rest pose is not its bind pose.
  Model model() {
    Model model{.levels_of_detail = false};
    constexpr std::size_t nodes = 9;
    for (std::size_t node = 0; node < nodes; ++node) {
      const auto parent = node + 2 < nodes ? std::optional(node + 1 + below(2)) : std::nullopt;
      model.nodes.push_back({"", parent, pose(2)});
      model.joints.push_back({below(nodes), ReferencePose::of(pose(2)).matrix()});
    }
    for (const char* name : {"a", "b", "c"}) {
      ModelClip& clip = model.clips.emplace_back(ModelClip{name});
      for (std::size_t i = 0; i < 3 * nodes; ++i) {
        if (i / 3 % 3 != 1 && below(3) > 0)
          clip.channels.push_back(channel(i / 3, static_cast<ClipChannel::Target>(i % 3)));
      }
    }
    model.parts = {
        {.vertices = vertices(45)}, {.vertices = vertices(15), .node = below(nodes)}, {.vertices = vertices(15)}};
    for (std::size_t i = 0; i < model.parts[0].vertices.size(); ++i) {
      JointWeights& vertex =
          model.parts[0].weights.emplace_back(JointWeights{.weights = glm::max(vector(-1, 2), 0.0F)});
      vertex.weights.z += 0.1F;
      for (std::uint16_t& joint : vertex.joints) joint = static_cast<std::uint16_t>(below(nodes));
    }
    return model;
  }

 private:
  std::vector<Vertex> vertices(std::size_t count) {
    std::vector<Vertex> list(count);
    for (Vertex& vertex : list) vertex.position = vector(-3, 3);
    return list;
  }

  ClipChannel channel(std::size_t node, ClipChannel::Target target) {
    ClipChannel channel{node, target, {}, {}, static_cast<ClipChannel::Interpolation>(below(3))};
    const bool even = below(2) == 0;
    for (std::size_t keys = 1 + below(12); keys > 0; --keys) {
      channel.times.push_back((channel.times.empty() ? 0 : channel.times.back()) +
                              (even ? 0.25F : between(0.05F, 0.6F)));
      glm::vec4 value = target == ClipChannel::Target::scale ? vector(0.7F, 1.3F) : vector(-2, 2);
      if (target == ClipChannel::Target::rotation) value = glm::normalize(value);
      if (channel.interpolation == ClipChannel::Interpolation::cubic) {
        channel.values.insert(channel.values.end(), {vector(-1, 1), value, vector(-1, 1)});
      } else {
        channel.values.push_back(value);
      }
    }
    return channel;
  }

  std::mt19937 random_;
};

/// Captures the vertices that are drawn. Eye space equals world space here, except for a shift along z.
class CapturedVertices : public testing::Test {
 protected:
  CapturedVertices() { GlSpy::capture_vertices = true; }
  ~CapturedVertices() override { GlSpy::capture_vertices = false; }

  double worst_error(const Frame& frame, const std::vector<glm::dvec3>& wanted) {
    const std::vector<glm::vec3> corners = spy_on(harness, frame).corners;
    if (corners.size() != wanted.size()) return INFINITY;
    double worst = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const double error = glm::distance(glm::dvec3(corners[i]) + glm::dvec3(ortho_camera.position), wanted[i]);
      worst = std::isnan(error) ? INFINITY : std::max(worst, error);
    }
    return worst;
  }

  Harness harness{Harness::default_options, GlSpy::load};
};

TEST_F(CapturedVertices, SkinnedVerticesAgreeWithAPlainReference) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    RandomRig random(seed);
    const Model model = seed % 2 == 0 ? random.model() : fit(random.model(), 9);
    const Mesh mesh = harness.display.meshes().set(Mesh::model(0), model);
    const Duration end = (seed % 3) * 500h + random.below(200'000) * 1ms;
    const Duration shown = end - 12ms;
    const float reach = detail::prepare(model).info.reach;

    std::vector<Entity> entities;
    std::vector<Animation> animations;
    std::vector<glm::dvec3> wanted;
    for (std::uint32_t i = 0; i < 4; ++i) {
      entities.push_back(id(i));
      animations.push_back({random.playback(end), random.playback(end), random.below(3) * 1s});
      for (const glm::dvec3 corner : reference_corners(model, animations.back(), shown)) wanted.push_back(corner);
    }
    for (const glm::dvec3 corner : wanted) ASSERT_LE(glm::length(corner), reach * 1.0001) << seed;

    SnapshotBuilder builder;
    builder.finish({1, end - 16ms});
    builder.add(entities, std::vector(4, Position{}), std::vector(4, mesh), animations);
    EXPECT_LT(worst_error({.snapshot = builder.finish({2, end}), .alpha = 0.25F}, wanted), 0.005) << seed;
  }
}

TEST_F(CapturedVertices, AnObjectWithNoAnimationIsAtRestRatherThanInItsBindPose) {
  const Model model = RandomRig(1).model();
  const Frame frame = Script().add(1, Position{}, harness.display.meshes().set({}, model)).tick();
  EXPECT_LT(worst_error(frame, reference_corners(model, {}, {})), 0.001);
}

TEST_F(CapturedVertices, FittingAModelMovesAndScalesItsClipsAlike) {
  const Model model = RandomRig(2).model();
  const Model fitted = fit(model, 30);
  const std::vector<glm::dvec3> rest = reference_corners(model, {}, {});
  const std::vector<glm::dvec3> fitted_rest = reference_corners(fitted, {}, {});
  const double scale = glm::distance(fitted_rest[0], fitted_rest[1]) / glm::distance(rest[0], rest[1]);
  EXPECT_NEAR(glm::length(std::ranges::max(fitted_rest, {}, [](glm::dvec3 at) { return glm::length(at); })), 30, 0.001);

  const Animation animation{{.clip = "b", .offset = 330ms, .speed = 0}};
  std::vector<glm::dvec3> wanted = reference_corners(model, animation, {});
  for (glm::dvec3& corner : wanted) corner = (corner - rest[0]) * scale + fitted_rest[0];
  EXPECT_LT(
      worst_error(Script().add(1, Position{}, harness.display.meshes().set({}, fitted), animation).tick(), wanted),
      0.005);
}

TEST_F(CapturedVertices, ShadersInterpolateAsTheProcessorDoes) {
  RandomRig random(3);
  const Model model{.parts = {{.vertices = std::vector<Vertex>(66, {{5, -7, 3}})}}, .levels_of_detail = false};
  const Mesh mesh = harness.display.meshes().set({}, model);
  for (int round = 0; round < 30; ++round) {
    Script script;
    const Pose from = random.pose(20);
    Pose to = random.pose(20);
    if (round % 3 == 0) to.scale.y *= -1;
    script.add(1, from.position, from.rotation, from.scale, mesh).tick();
    const float alpha = round < 4 ? static_cast<float>(round % 2) : random.between(0, 1);
    const Frame frame = script.add(1, to.position, to.rotation, to.scale, mesh).tick(alpha);
    const glm::dvec3 wanted = ReferencePose::of(blend(from, to, alpha)).matrix() * glm::dvec4(5, -7, 3, 1);
    EXPECT_LT(worst_error(frame, std::vector(66, wanted)), 0.001) << round;
  }
}

// Entities never shear, so the two agree where scales are the same along every axis.
TEST_F(CapturedVertices, ShadersWalkUpTheParentsAsTheProcessorDoes) {
  RandomRig random(4);
  Script script;
  Model model{.clips = {{"chain"}}, .levels_of_detail = false};
  constexpr std::uint32_t links = 6;
  for (std::uint32_t link = 0; link < links; ++link) {
    const Pose pose = random.pose(5);
    script.add(link + 1, pose.position, pose.rotation, Scale(pose.scale.x), Parent{link > 0 ? id(link) : Entity{}});
    model.nodes.push_back({.parent = link > 0 ? std::optional<std::size_t>(link - 1) : std::nullopt});
    const glm::vec4 rotation(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    model.clips[0].channels.push_back({link, ClipChannel::Target::position, {0}, {glm::vec4(pose.position, 0)}});
    model.clips[0].channels.push_back({link, ClipChannel::Target::rotation, {0}, {rotation}});
    model.clips[0].channels.push_back({link, ClipChannel::Target::scale, {0}, {glm::vec4(pose.scale.x)}});
  }
  model.parts.push_back({.vertices = std::vector<Vertex>(66, {{5, -7, 3}}), .node = links - 1});
  const Frame frame = script.add(99, Position{}, harness.display.meshes().set({}, model), Animation{{"chain"}}).tick();
  const Pose tip = Locator().pose(*frame.snapshot, id(links), 1).value_or(Pose{});
  EXPECT_LT(worst_error(frame, std::vector<glm::dvec3>(66, ReferencePose::of(tip).matrix() * glm::dvec4(5, -7, 3, 1))),
            0.001);
}

}  // namespace
}  // namespace tw::test
