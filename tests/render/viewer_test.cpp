// The viewer as a whole: setting up, running in a loop, and what a frame costs.
#include <cstdlib>
#include <thread>

#include "render/harness.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

/// Spheres in a row along x, which are a pixel apart through `ortho_camera`.
struct Crowd {
  explicit Crowd(std::uint32_t count) : spheres(count) {
    for (std::uint32_t i = 0; i < count; ++i) {
      entities.push_back(id(i));
      positions.emplace_back(static_cast<float>(i), 0.0F, 0.0F);
    }
  }

  Frame tick() {
    script.builder().add(entities, positions, spheres);
    return script.tick();
  }

  std::vector<Entity> entities;
  std::vector<Position> positions;
  std::vector<Sphere> spheres;
  Script script;
};

TEST(Viewer, RefusesASizeThatCannotBeDrawn) {
  EXPECT_THAT([] { Viewer(test_options({.size = {0, 0}})); }, fails_with("0x0"));
  EXPECT_THAT([] { Viewer(test_options({.size = {100'000, 8}})); }, fails_with("100000x8", "limit"));
  EXPECT_THAT([] { Viewer(test_options({.samples = 0})); }, fails_with("samples"));
}

#ifdef TICKWORK_EGL
/// Makes a viewer, and exits with its error. For a process of its own, as drivers read the environment only once.
[[noreturn]] void exit_with_viewer_error(const ViewerOptions& options) {
  // NOLINTBEGIN(concurrency-mt-unsafe): this process has one thread
  unsetenv("DISPLAY");
  unsetenv("XDG_RUNTIME_DIR");
  setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
  // NOLINTEND(concurrency-mt-unsafe)
  try {
    const Viewer viewer(options);
    if (viewer.gl_renderer().starts_with("NVIDIA")) std::fputs("this driver cannot pose as an older one", stderr);
  } catch (const Error& error) {
    std::fputs(error.what(), stderr);
  }
  std::_Exit(Viewer::can_open_window() ? 1 : 0);
}

TEST(ViewerDeathTest, NamesAMissingDisplayAndAnOldDriver) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(exit_with_viewer_error({}), testing::ExitedWithCode(0), "cannot open a window");
  EXPECT_EXIT(exit_with_viewer_error({.offscreen = true}), testing::ExitedWithCode(0),
              "OpenGL 4.1 is needed|cannot pose");
}
#endif

TEST(Viewer, DrawsThroughEveryLoopStyleAndHandsOverNotices) {
  UnlitViewer viewer;
  FakeTicker ticker(500);
  ticker.on_tick = [&](std::int64_t tick, const MessageList&) { ticker.notices().push(tick, Message::of(tick)); };
  Loop loop(ticker, viewer, {.frame_rate = 500});
  std::int64_t heard = 0;
  viewer.on_notice([&](Stage& stage, Message notice) {
    EXPECT_EQ(notice.as<std::int64_t>(), ++heard);
    EXPECT_GE(stage.frame().snapshot->tick(), heard);
    if (heard % 5 == 0) loop.set_style(static_cast<LoopStyle>(heard / 5 % 3));
    if (heard == 20) loop.stop();
  });
  viewer.on_frame([&](Stage&) { EXPECT_THAT([&] { viewer.capture({}); }, fails_with("during a run")); });
  EXPECT_GT(loop.run().frames, 0);
  EXPECT_GE(heard, 20);
}

TEST(Viewer, TellsANoticesTickAndThatItWasWithdrawn) {
  UnlitViewer viewer;
  FakeTicker ticker;
  ticker.on_tick = [&](std::int64_t tick, const MessageList&) {
    if (tick == 1) ticker.notices().push({1, Duration(5)}, Message::of(tick));
    if (tick == 3) ticker.notices().withdraw({1, Duration(5)}, Message::of(std::int64_t{1}));
  };
  int plain = 0;
  std::vector<std::pair<std::int64_t, bool>> events;
  viewer.on_notice([&](Stage&, Message) { ++plain; });
  viewer.on_notice_event([&](Stage&, const NoticeEvent& event) {
    events.emplace_back(event.tick, event.withdrawn);
    EXPECT_EQ(event.time, Duration(5));
  });
  run(ticker, viewer, {.unpaced = true, .ticks = 3});
  EXPECT_EQ(plain, 1);
  EXPECT_THAT(events, testing::ElementsAre(std::pair(1, false), std::pair(1, true)));
}

TEST(Viewer, LetsTwoDrawAtOnce) {
  const auto draw_with = [](Viewer& viewer, Color color) {
    const Frame frame = Script().add(1, Position{70, 0, 0}, Sphere{9}, color).tick();
    for (int i = 0; i < 3; ++i) EXPECT_THAT(viewer.capture(frame).at(510, 50), LooksLike(color));
  };
  UnlitViewer first({.size = {880, 100}, .camera = ortho_camera, .overlay = true});
  UnlitViewer second({.size = {880, 100}, .camera = ortho_camera, .overlay = true});
  const std::jthread other([&] { draw_with(second, green); });
  draw_with(first, red);
}

TEST(Viewer, UploadsOnlyTheChunksThatChangedAndDrawsOnlyWhatIsInView) {
  for (const bool baseline : {false, true}) {
    Harness harness({.size = {200, 100}, .camera = ortho_camera, .baseline_gl = baseline});
    Crowd crowd(40'000);  // Enough to outgrow the first buffer.
    harness.present(crowd.tick());
    EXPECT_NEAR(static_cast<double>(harness.display.objects_drawn()), 102, 3);

    const std::size_t before = harness.display.uploaded_bytes();
    harness.present(crowd.tick());
    EXPECT_EQ(harness.display.uploaded_bytes(), before);
    crowd.positions[30'000] = {-50, 20, 0};
    const Image image = harness.display.capture(crowd.tick());
    EXPECT_EQ(harness.display.uploaded_bytes(), before + Batch::rows_per_chunk * sizeof(Position));
    EXPECT_GT(image.at(50, 30).g, 200);
    EXPECT_GT(image.at(150, 50).g, 200);
  }
}

TEST(Viewer, SpreadsALargeModelFromAnotherThreadOverFrames) {
  Harness harness;
  Model model{{{.vertices = {{{-9, -9, 0}}, {{9, -9, 0}}, {{0, 9, 0}}}, .texture = 0}}};
  model.textures.push_back({{1024, 1024, std::vector(std::size_t{1024} * 1024, green)}});
  Mesh mesh;
  std::jthread([&] { mesh = harness.display.meshes().set({}, model); }).join();
  const Frame frame = Script().add(1, Position{}, mesh).tick();
  for (const int drawn : {0, 0, 1}) {
    harness.present(frame);
    EXPECT_EQ(harness.display.objects_drawn(), drawn);
  }
  EXPECT_THAT(harness.display.capture(frame).at(100, 50), LooksLike(green));
}

TEST(Viewer, SavesAScreenshotAtItsKey) {
  const ScratchFolder folder;
  folder.write("tickwork-1.png", "an earlier one");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  {
    Harness harness;
    harness.tap(Key::f12);
    harness.present({});
  }
  std::filesystem::current_path(before);
  EXPECT_EQ(folder.read("tickwork-1.png"), "an earlier one");
  EXPECT_THAT(folder.read("tickwork-2.png"), testing::StartsWith("\x89PNG"));
}

TEST(Viewer, NamesAPictureThatCannotBeWritten) {
  const ScratchFolder folder;
  EXPECT_THAT([&] { save_png({1, 1, {red}}, folder / "no/such.png"); }, fails_with("such.png", "No such file"));
  EXPECT_THAT([&] { save_png({2, 2, {red}}, folder / "short.png"); }, fails_with("short.png", "2x2"));
}

}  // namespace
}  // namespace tw::test
