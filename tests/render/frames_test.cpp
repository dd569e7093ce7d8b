// What a frame asks of OpenGL: when it waits, what it uploads, and which shaders it compiles.
#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "3d/draw/programs.hpp"
#include "frame/warm_up.hpp"
#include "render/gl_spy.hpp"
#include "shared/assets/file.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;

/// Still boxes, balls and children of a still parent, in many chunks, and one box that moves beside that parent.
Frame busy_frame(Script& script, int tick) {
  constexpr std::uint32_t each = 2500;
  const auto add_crowd = [&](std::uint32_t first, const auto&... components) {
    std::vector<Entity> entities;
    std::vector<Position> positions;
    for (std::uint32_t i = 0; i < each; ++i) {
      entities.push_back(id(first + i));
      positions.emplace_back(glm::vec3(i % 50, i / 50, i % 7) * glm::vec3(3, 1.5F, 1) - glm::vec3(75, 37, 0));
    }
    script.builder().add(entities, positions, std::vector(each, components)...);
  };
  add_crowd(10, Box{{3, 3, 3}});
  add_crowd(10 + each, Sphere{3});
  add_crowd(10 + 2 * each, Box{{3, 3, 3}}, Parent{id(1)});
  script.builder().add(std::array{id(1), id(2)}, std::array{Position{1, 1}, Position{static_cast<float>(tick), 0}},
                       std::array{Box{{9, 9, 9}}, Box{{9, 9, 9}}});
  return script.tick(0.5F);
}

class SteadyFrames : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(Uploads, SteadyFrames, testing::Bool(),
                         [](const auto& test) { return test.param ? "plain" : "persistent"; });

TEST_P(SteadyFrames, WaitOnlyForTheFrameBeforeLastAndUploadOnlyWhatMoves) {
  Harness harness({.size = {200, 100}, .camera = ortho_camera, .baseline_gl = GetParam()}, GlSpy::load);
  harness.display.stage().lighting() = {.shadows = true, .shadow_map_size = 256};
  Profiler profiler;  // Its timer must not wait either.
  Script script;
  for (int tick = 0; tick < 4; ++tick) spy_on(harness, busy_frame(script, tick));
  const std::size_t placed = harness.display.children_placed();
  for (int tick = 4; tick < 8; ++tick) {
    const GlLog log = spy_on(harness, busy_frame(script, tick));
    ASSERT_EQ(log.fences_made.size(), 1);
    EXPECT_THAT(log.fences_awaited, ElementsAre(log.fences_made[0] - 2));
    EXPECT_EQ(log.other_waits, 0);
    EXPECT_GT(log.triangles, 5000 * 12);
    // The two positions of the chunk that changed, the table of where chunks are, and each pass's uniforms.
    EXPECT_EQ(log.bytes_copied, 2 * sizeof(Position) + sizeof(glm::ivec4) * 3 * 10);
    EXPECT_LT(log.bytes_streamed, 3000);
  }
  EXPECT_EQ(harness.display.children_placed(), placed);
}

TEST(FramesInFlight, MayBeOne) {
  Harness harness({.size = {200, 100}, .camera = ortho_camera, .frames_in_flight = 1}, GlSpy::load);
  Script script;
  for (const float x : {0.0F, 1.0F, 2.0F}) {
    const GlLog log = spy_on(harness, script.add(1, Position{x, 0}, Box{}).tick());
    ASSERT_EQ(log.fences_made.size(), 1);
    EXPECT_EQ(log.fences_awaited, log.fences_made);
  }
  EXPECT_THAT([] { Viewer(test_options({.frames_in_flight = 3})); }, fails_with("3 frames in flight"));
  EXPECT_THAT([] { Viewer(test_options({.threads = -1})); }, fails_with("-1 threads"));
}

/// A forest in which, now and then, a link moves, changes its parent, leaves or comes back.
class ChangingHierarchy {
 public:
  Frame next_frame() {
    if (random_() % 2 == 0) change(random_() % links_.size());
    for (std::uint32_t batch = 0; batch < 4; ++batch) {
      std::vector<Entity> entities;
      std::vector<Position> positions;
      std::vector<Rotation> rotations;
      std::vector<Parent> parents;
      for (std::uint32_t i = batch * 3; i < batch * 3 + 3; ++i) {
        if (links_[i].absent) continue;
        entities.push_back(id(i));
        positions.push_back(links_[i].position);
        rotations.push_back(links_[i].rotation);
        parents.push_back({links_[i].parent});
      }
      script_.builder().add(entities, positions, rotations, parents, std::vector(entities.size(), Box{{4, 4, 4}}),
                            std::vector(entities.size(), Circle{2}));
    }
    return script_.tick(random_() % 2 == 0 ? 1 : 0.5F);
  }

 private:
  struct Link {
    Position position{7, 3};
    Rotation rotation;
    Entity parent;
    bool absent = false;
  };

  void change(std::size_t index) {
    Link& link = links_[index];
    const auto number = static_cast<std::uint32_t>(random_() % 1000);
    const auto what = random_() % 7;
    if (what < 2) link.position.x = static_cast<float>(number % 20);
    if (what == 2) link.rotation = glm::angleAxis(static_cast<float>(number), glm::vec3(0, 0, 1));
    if (what > 2 && what < 6 && index > 0) link.parent = id(static_cast<std::uint32_t>(number % index));
    if (what == 6) link.absent = !link.absent;
  }

  std::mt19937 random_{1};
  std::array<Link, 12> links_{};
  Script script_;
};

TEST(Children, AreNeverLeftBehindByTheirAncestors) {
  for (const Eye& eye : {Eye(ortho_camera), Eye(Camera2D{})}) {
    UnlitViewer kept({.size = {120, 120}, .camera = eye});
    UnlitViewer fresh({.size = {120, 120}, .camera = eye});
    ChangingHierarchy hierarchy;
    for (int tick = 0; tick < 250; ++tick) {
      const Frame frame = hierarchy.next_frame();
      fresh.capture({});
      ASSERT_EQ(kept.capture(frame), fresh.capture(frame)) << tick;
    }
  }
}

TEST(Culling, GivesOnePictureOnAnyNumberOfThreads) {
  constexpr std::uint32_t count = 40 * Batch::rows_per_chunk;
  std::vector<Entity> entities;
  std::vector<Position> positions;
  std::vector<Mesh> meshes;
  for (std::uint32_t i = 0; i < count; ++i) {
    entities.push_back(id(i));
    positions.emplace_back(glm::vec3(i * 37 % 4001, i * 91 % 1999, i % 50) - glm::vec3(2000, 1000, 0));
    meshes.push_back({1 + i % 3});
  }
  Script script;
  script.builder().add(entities, positions, meshes, std::vector(count, Scale(6)));
  const Frame frame = script.tick();
  const Image alone = UnlitViewer({.size = {200, 100}, .camera = ortho_camera, .threads = 1}).capture(frame);
  EXPECT_GT(find_blob(alone, white).area, 1000);
  EXPECT_EQ(UnlitViewer({.size = {200, 100}, .camera = ortho_camera, .threads = 4}).capture(frame), alone);
}

#if !defined(TICKWORK_SANITIZED) && !defined(TICKWORK_EMULATED) && !defined(_WIN32)
void link_every_object_program(const detail::Gl& gl) {
  using Kind = detail::ProgramKey::Kind;
  detail::Programs programs(gl);
  for (const auto& [pass, shadowed] : {std::pair{detail::RenderPass::color, false},
                                       {detail::RenderPass::color, true},
                                       {detail::RenderPass::pick, false},
                                       {detail::RenderPass::shadow_map, false}}) {
    for (unsigned bits = 0; bits < 128; ++bits) {
      const auto bit = [bits](int index) { return (bits >> index & 1) != 0; };
      programs.use({Kind::mesh, pass, {shadowed, true}, bit(0), bit(1), bit(2), bit(3), bit(4), bit(5), bit(6)});
    }
    for (const bool one_cascade : {false, true}) {
      if (shadowed) programs.use({Kind::mesh, pass, {.on = true, .one_cascade = one_cascade}});
    }
    for (const Kind kind :
         {Kind::dot, Kind::sphere_sprite, Kind::sphere_quad, Kind::instances, Kind::nodes, Kind::joints}) {
      for (const bool styled : {false, true}) programs.use({kind, pass, {shadowed, true}, styled});
      if (shadowed) programs.use({kind, pass, {.on = true, .one_cascade = true}});
    }
  }
}

TEST(Shaders, AllPassGlslangAsGlsl410) {
  GlSpy::shaders.clear();
  Harness harness({.size = {200, 100}, .camera = Camera2D{}, .samples = 4, .overlay = true}, GlSpy::load);
  harness.display.capture(Script().add(1, Position{}, Circle{9}).tick());
  harness.display.pick({100, 50});
  harness.display.attach();
  {
    const detail::Gl gl(GlSpy::load, false, {});
    detail::Renderer renderer(gl, {});
    detail::warm_up_2d_shaders(renderer, {8, 8});
    link_every_object_program(gl);
  }
  harness.display.detach();

  const ScratchFolder folder;
  int count = 0;
  for (const auto& [stage, source] : GlSpy::shaders) {
    EXPECT_TRUE(source.starts_with("#version 410 core\n"));
    folder.write(fmt::format("{}.{}", count++, stage == GL_VERTEX_SHADER ? "vert" : "frag"), source);
  }
  for (const auto& file : std::filesystem::recursive_directory_iterator(TICKWORK_SHADERS)) {
    if (file.is_directory()) continue;
    const std::string text = detail::read_file(file, 1 << 20);
    const auto holds_text = [&](const auto& shader) { return shader.second.find(text) != std::string::npos; };
    EXPECT_TRUE(std::ranges::any_of(GlSpy::shaders, holds_text)) << file << " was not compiled";
  }
  // NOLINTNEXTLINE(concurrency-mt-unsafe,cert-env33-c,bugprone-command-processor): the command is the test's own
  const int status = std::system(fmt::format("cd '{}' && glslangValidator * >log", folder.path().string()).c_str());
  const std::string log = folder.read("log");
  EXPECT_EQ(status, 0) << log.substr(std::min(log.find("ERROR"), log.size()), 1000);
}
#endif

}  // namespace
}  // namespace tw::test
