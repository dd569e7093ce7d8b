// Animated models and their parts, read from the pixels.
#include "render/gl_spy.hpp"
#include "support/errors.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

ModelPart square_part(float x, Color color, std::string name, std::size_t node) {
  return {.vertices = {{{x - 5, -5, 0}}, {{x + 5, -5, 0}}, {{x - 5, 5, 0}}, {{x + 5, 5, 0}}},
          .indices = {0, 1, 2, 2, 1, 3},
          .color = color,
          .name = std::move(name),
          .node = node};
}

/// A red body, a green hand 20 to its right, and a blue sword beyond. "reach" moves the hand on by 60 in a second.
Model swordsman() {
  return {
      .parts = {square_part(0, red, "body", 0), square_part(20, green, "glove", 1), square_part(30, blue, "sword", 2)},
      .nodes = {{"root"}, {"hand", 0, {.position = {20, 0, 0}}}, {"grip", 1}},
      .clips = {{"reach", {{1, ClipChannel::Target::position, {0, 1}, {{20, 0, 0, 0}, {80, 0, 0, 0}}}}}}};
}

Animation held_at(Duration offset) { return {{.clip = "reach", .offset = offset, .speed = 0, .loop = false}}; }

TEST(Animation, MovesBetweenTicksThoughNoColumnChanges) {
  Harness harness;
  const Mesh mesh = harness.display.meshes().set({}, swordsman());
  const Animation fast{{.clip = "reach", .speed = 20}};
  Script script;
  script.add(1, Position{}, mesh, fast).tick();
  Frame frame = script.add(1, Position{}, mesh, fast).tick();
  for (const float alpha : {0.0F, 0.25F, 0.5F, 1.0F}) {
    frame.alpha = alpha;
    EXPECT_TRUE(harness.present(frame));
    EXPECT_THAT(find_blob(harness.display.capture(frame), green).center, is_near(140 + 20 * alpha, 50));
  }
  EXPECT_FALSE(harness.present(frame)) << "paused";
}

TEST(Animation, IsCulledAndPickedByItsPose) {
  UnlitViewer viewer;
  const Mesh mesh = viewer.add_model(swordsman());
  const Image image = viewer.capture(Script().add(1, Position{-170, 0, 0}, mesh, held_at(1s)).tick());
  EXPECT_THAT(find_blob(image, green).center, is_near(10, 50));
  EXPECT_EQ(viewer.pick({10, 50}), id(1));

  viewer.capture(Script().add(1, Position{}, mesh, held_at(500ms)).tick());
  EXPECT_EQ(viewer.pick({150, 50}), id(1));
  EXPECT_EQ(viewer.pick({120, 50}), Entity{}) << "where the hand is at rest";
}

TEST(Animation, FollowsAModelThatIsReplaced) {
  UnlitViewer viewer;
  Model model = swordsman();
  const Frame frame = Script().add(1, Position{}, viewer.add_model(model), held_at(1s)).tick();
  EXPECT_THAT(find_blob(viewer.capture(frame), green).center, is_near(180, 50));
  model.clips.insert(model.clips.begin(), {"first", {{1, ClipChannel::Target::position, {0}, {{-50, 0, 0, 0}}}}});
  viewer.set_model(Mesh::model(0), model);
  EXPECT_THAT(find_blob(viewer.capture(frame), green).center, is_near(180, 50));
}

TEST(Animation, GrowsAPartFromAScaleOfZero) {
  UnlitViewer viewer;
  Model model = swordsman();
  model.nodes[2].rest.scale = Scale(0);
  model.clips[0].channels = {{2, ClipChannel::Target::scale, {0, 1}, {glm::vec4(0), glm::vec4(2)}}};
  const Mesh mesh = viewer.add_model(model);
  EXPECT_EQ(find_blob(viewer.capture(Script().add(1, Position{}, mesh).tick()), blue).area, 0);
  EXPECT_EQ(find_blob(viewer.capture(Script().add(1, Position{}, mesh, held_at(1s)).tick()), blue).area, 400);
}

TEST(Animation, ThatMirrorsAPartStillShowsItsLitSide) {
  UnlitViewer viewer;
  viewer.stage().lighting() = {.direction = {0, 0, -1}, .sun = glm::vec3(1), .ambient = glm::vec3(0)};
  Model model = swordsman();
  for (Vertex& vertex : model.parts[2].vertices) vertex.normal = {0, 0, 1};
  model.clips[0].channels = {{1, ClipChannel::Target::scale, {0}, {{-1, 1, 1, 0}}}};
  const Mesh mesh = viewer.add_model(model);
  for (const float side : {1.0F, -1.0F}) {
    const Image image = viewer.capture(Script().add(1, Position{}, Scale(side, 1, 1), mesh, held_at(0s)).tick());
    EXPECT_THAT(find_blob(image, blue).center, is_near(100 + 10 * side, 50));
  }
}

TEST(Animation, ShowsAStepKeyAtItsOwnTimeInEveryLoop) {
  UnlitViewer viewer;
  Model model = swordsman();
  ClipChannel& channel = model.clips[0].channels[0] = {.node = 1, .interpolation = ClipChannel::Interpolation::step};
  for (int key = 0; key <= 10; ++key) {
    channel.times.push_back(static_cast<float>(key) / 10);
    channel.values.emplace_back(20 + 5 * key, 0, 0, 0);
  }
  const std::array mesh{viewer.add_model(model)};
  for (int step = 0; step < 60; ++step) {
    SnapshotBuilder builder;
    builder.add(std::array{id(1)}, std::array{Position{}}, mesh, std::array{Animation{{"reach"}}});
    const Image image = viewer.capture({.snapshot = builder.finish({1, step * 1100ms})});
    EXPECT_THAT(find_blob(image, green).center, is_near(static_cast<float>(120 + step % 10 * 5), 50)) << step;
  }
}

TEST(Animation, OfACrowdTakesAFewDrawsAndNoUploads) {
  Harness harness(Harness::default_options, GlSpy::load);
  const Mesh mesh = harness.display.meshes().set({}, swordsman());
  std::vector<Entity> entities;
  std::vector<Animation> animations;
  for (std::uint32_t i = 0; i < 3000; ++i) {
    entities.push_back(id(i));
    animations.push_back({{.clip = "reach", .offset = i * 1ms}});
  }
  Script script;
  for (int tick = 0; tick < 3; ++tick) {
    script.builder().add(entities, std::vector(3000, Position{}), std::vector(3000, Scale(0.2F)),
                         std::vector(3000, mesh), animations);
    const GlLog log = spy_on(harness, script.tick());
    EXPECT_EQ(log.draws, 3);
    EXPECT_GE(log.triangles, 3000 * 6);
    EXPECT_EQ(log.bytes_copied > 0, tick == 0);
  }
}

TEST(Animation, ChangesClipAndSpeedWithNoJump) {
  Animation animation{{.clip = "walk", .start = 1s, .offset = 250ms, .speed = 2}};
  EXPECT_EQ(animation.weight_at(0s), 1) << "there is nothing to show before it";
  animation.current.set_speed(-0.5F, 3s);
  EXPECT_DOUBLE_EQ(animation.current.seconds_at(3s), 4.25);
  EXPECT_DOUBLE_EQ(animation.current.seconds_at(5s), 3.25);

  animation.play({.clip = "run", .start = 10s}, 2s);
  EXPECT_EQ(animation.weight_at(9s), 0);
  EXPECT_EQ(animation.weight_at(10500ms), 0.25F);
  Animation late = animation;
  animation.play({.clip = "jump", .start = 10500ms});
  late.play({.clip = "jump", .start = 11500ms});
  EXPECT_EQ(animation.previous.clip, "walk");
  EXPECT_EQ(late.previous.clip, "run");
  EXPECT_EQ(NameHash("a").value, 0xE40C'292C) << "saves hold it";
}

TEST(HiddenParts, AreNeitherDrawnNorPicked) {
  UnlitViewer viewer;
  const Mesh mesh = viewer.add_model(swordsman());
  Script script;
  script.add(1, Position{0, 30, 0}, mesh, HiddenParts{"glove"})
      .add(2, Position{}, mesh, HiddenParts{"hand"}, held_at(0s));
  const Image image = viewer.capture(script.add(3, Position{0, -30, 0}, mesh, HiddenParts{"absent"}).tick());
  const auto row = [&](int y) { return std::array{image.at(100, y), image.at(120, y), image.at(130, y)}; };
  EXPECT_EQ(row(20), (std::array{red, black, blue}));
  EXPECT_EQ(row(50), (std::array{red, black, black}));
  EXPECT_EQ(row(80), (std::array{red, green, blue}));
  EXPECT_EQ(viewer.pick({120, 20}), Entity{});
  EXPECT_EQ(viewer.pick({130, 20}), id(1));
}

TEST(HiddenParts, HoldSixteenNames) {
  HiddenParts hidden;
  for (int i = 0; i < 32; ++i) hidden.hide(std::to_string(i / 2));
  EXPECT_THAT([&] { hidden.hide("more"); }, fails_with("16 names"));
  hidden.show("3");
  hidden.hide("more");
  EXPECT_TRUE(hidden.contains("more") && !hidden.contains("3") && !HiddenParts().contains(""));
}

TEST(Rigs, AreCheckedAsTheyAreAdded) {
  UnlitViewer viewer;
  const std::vector<std::pair<std::function<void(Model&)>, std::string>> faults{
      {[](Model& m) { m.nodes[0].parent = 2; }, "own ancestor"},
      {[](Model& m) { m.nodes[0].parent = 7; }, "node 7"},
      {[](Model& m) { m.parts[0].node = 8; }, "node 8"},
      {[](Model& m) { m.joints = {{9}}; }, "node 9"},
      {[](Model& m) { m.parts[0].weights.resize(3); }, "3 weights"},
      {[](Model& m) { m.parts[0].weights.resize(4); }, "joint 0"},
      {[](Model& m) { m.parts[0].weights.resize(4, {.weights = glm::vec4(0)}); }, "all zero"},
      {[](Model& m) { m.clips.push_back(m.clips[0]); }, "told apart"},
      {[](Model& m) { m.clips[0].channels[0].times[0] = 2; }, "out of order"},
      {[](Model& m) { m.clips[0].channels[0].values[0].x = NAN; }, "finite"},
      {[](Model& m) { m.clips[0].channels[0].interpolation = ClipChannel::Interpolation::cubic; }, "need 6"}};
  for (const auto& [corrupt, cause] : faults) {
    Model model = swordsman();
    corrupt(model);
    EXPECT_THAT([&] { viewer.add_model(model); }, fails_with(cause));
  }
}

TEST(Rigs, DoNotFollowPartsIntoAModelWithNoClips) {
  UnlitViewer viewer;
  const Mesh mesh = viewer.add_model({swordsman().parts});
  const Image image = viewer.capture(Script().add(1, Position{}, mesh, held_at(1s), HiddenParts{"hand"}).tick());
  EXPECT_THAT(find_blob(image, green).center, is_near(120, 50));
}

}  // namespace
}  // namespace tw::test
