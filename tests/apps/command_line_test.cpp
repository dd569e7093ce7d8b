#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "apps/program.hpp"

namespace tw::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json report_of(const ScratchFolder& folder, const std::string& flags) {
  const Outcome outcome = execute(folder, "tickwork-stress --report - " + flags);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return json::parse(outcome.out);
}

TEST(Stress, ReportsOneHashHoweverItIsRun) {
  const ScratchFolder folder;
  const std::string run = "--objects 3000 --ticks 30 --tick-rate 1000 --size 64x48 ";
  const json first = report_of(folder, run + "--display none --threads 1 --unpaced");
  EXPECT_EQ(first["tick"], 30);
  EXPECT_EQ(first["objects"], 3000);
  EXPECT_EQ(first["threads_used"], 1);
  EXPECT_THAT(first["state_hash"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  for (const char* flags : {"--display none --threads 32 --simd baseline --tick-load 0:1",
                            "--display offscreen --loop single", "--display offscreen --loop locked --fps 0"}) {
    EXPECT_EQ(report_of(folder, run + flags)["state_hash"], first["state_hash"]) << flags;
  }
  EXPECT_NE(report_of(folder, run + "--display none --seed 2")["state_hash"], first["state_hash"]);
}

TEST(Stress, DrawsLittleOfTheTerrainAndEndsOnTheSamePicture) {
  const ScratchFolder folder;
  const std::string run = "--scene terrain --display offscreen --size 256x192 --loop locked --unpaced --tick-rate 10 ";
  const json damage = report_of(folder, run + "--ticks 60 --screenshot damage.png");
  const json full = report_of(folder, run + "--ticks 60 --screenshot full.png --redraw full");
  EXPECT_LT(damage["redrawn_fraction"], 0.25);
  EXPECT_EQ(full["redrawn_fraction"], 1);
  EXPECT_GT(folder.read("full.png").size(), 10'000);
  EXPECT_TRUE(folder.read("damage.png") == folder.read("full.png"));
}

TEST(Stress, ReplaysARunThatHadAModelWithNoDisplay) {
  const ScratchFolder folder;
  folder.write("bird.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "bird.bin", "byteLength": 36}]})");
  const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
  folder.write("bird.bin", std::string(reinterpret_cast<const char*>(corners.data()), sizeof corners));
  const json drawn = report_of(folder,
                               "--scene flock --objects 30 --model bird.gltf --display offscreen --size 32x32 "
                               "--unpaced --ticks 600 --record run.tw");
  EXPECT_EQ(report_of(folder, "--replay run.tw --display none --unpaced")["state_hash"], drawn["state_hash"]);
}

TEST(Stress, PlaysAClipWithShadowsAndReplaysIt) {
  const ScratchFolder folder;
  const std::string run = "--display offscreen --size 96x96 --unpaced ";
  const std::string crowd = run + "--scene crowd --objects 1 --ticks 20 ";
  report_of(folder, crowd + "--animation Wave --screenshot wave.png");
  report_of(folder, crowd + "--animation Run --screenshot run.png --record run.tw");
  report_of(folder, crowd + "--animation Run --screenshot shaded.png --shadows on");
  report_of(folder, run + "--replay run.tw --screenshot replayed.png --frames-in-flight 1");
  EXPECT_TRUE(folder.read("replayed.png") == folder.read("run.png"));
  EXPECT_FALSE(folder.read("wave.png") == folder.read("run.png"));
  EXPECT_FALSE(folder.read("shaded.png") == folder.read("run.png"));
  expect_refusal(folder, "tickwork-stress " + crowd + "--animation Fly", 2, "it has Idle, Wave, Walk, Run");
  expect_refusal(folder, "tickwork-stress " + run + "--replay run.tw --animation Wave", 2, "its own clips");
  expect_refusal(folder, "tickwork-stress " + run + "--animation Run", 2, "add --model");
}

TEST(Stress, ReplaysFormat1RunsOfAModelWhetherOrNotTheyHadADisplay) {
  const ScratchFolder folder;
  for (const auto& [name, hash] : {std::pair("drawn", "efa2586b2ae6d215"), {"headless", "30dd750d81f9165a"}}) {
    const std::string file = fmt::format("'{}/format-1-flock-{}.recording'", TICKWORK_FIXTURES, name);
    EXPECT_EQ(report_of(folder, "--display none --unpaced --replay " + file)["state_hash"], hash);
  }
}

TEST(Stress, BadArgumentsGetOneLineAndHarmNoFile) {
  const ScratchFolder folder;
  folder.write("kept.json", "precious");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--objects -1", "--objects: '-1'"},
      {"--objects 100000001", "0 to 100000000"},
      {"--tick-rate 0", "--tick-rate: '0'"},
      {"--tick-rate nan", "--tick-rate: 'nan'"},
      {"--fps fast", "--fps: 'fast'"},
      {"--size 0x0", "--size: '0x0'"},
      {"--threads 1025", "1 to 1024"},
      {"--tick-load 5:1", "MIN:MAX"},
      {"--scene moon", "orbits|flock|collide"},
      {"--redraw some", "full|damage"},
      {"--colour red", "--colour"},
      {"--frame-log no/such/folder.csv", "cannot write 'no/such/folder.csv'"},
      {"--graph .", "Is a directory"},
      {"--graph ./kept.json", "two outputs"},
      {"--screenshot a.png", "--display offscreen"}};
  for (const auto& [flags, cause] : cases)
    expect_refusal(folder, "tickwork-stress --display none --report kept.json " + flags, 2, cause);
  EXPECT_EQ(folder.read("kept.json"), "precious");
}

TEST(Stress, RefusesMoreObjectsThanMemoryHolds) {
#ifdef TICKWORK_SANITIZED
  GTEST_SKIP() << "a sanitizer cannot start under a limit on address space";
#endif
  expect_refusal({}, "prlimit --as=2000000000 tickwork-stress --display none --objects 50000000", 2, "MiB of memory");
}

TEST(Stress, FailuresGetOneLine) {
  const ScratchFolder folder;
  const std::string run = "tickwork-stress --ticks 1 --objects 1 --display ";
  expect_refusal(folder, "env MESA_GL_VERSION_OVERRIDE=3.3 LIBGL_ALWAYS_SOFTWARE=1 " + run + "offscreen", 1, "4.1");
  // From 3.4 on GLFW tries Wayland too, whose library adds a line of its own if it is given no folder.
  expect_refusal(folder, "env -u DISPLAY -u WAYLAND_DISPLAY XDG_RUNTIME_DIR=\"$PWD\" " + run + "window", 1,
                 "cannot open a window");
  expect_refusal(folder, run + "offscreen --model lost.glb", 1, "lost.glb");
  expect_refusal(folder, run + "none --report /dev/full", 1, "No space left");
}

TEST(Stress, KeepsItsExitStatusWhenErrorsCannotBeWritten) {
  const ScratchFolder folder;
  EXPECT_EQ(execute(folder, "sh -c 'tickwork-stress --objects some 2>/dev/full'").status, 2);
  EXPECT_EQ(execute(folder, "sh -c 'tickwork-inspect dump lost.tw 2>&-'").status, 2);
}

TEST(Stress, WithNoDisplayItSavesAPictureAndSaysWhere) {
  const ScratchFolder folder;
  const Outcome outcome = execute(
      folder, "env -u DISPLAY -u WAYLAND_DISPLAY tickwork-stress --ticks 2 --objects 100 --size 320x600 --hud on");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("tickwork-stress.png"));
  EXPECT_THAT(folder.read("tickwork-stress.png"), testing::StartsWith("\x89PNG"));
}

TEST(Stress, ASignalStopsItWithEveryOutputWhole) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const ScratchFolder folder;
    Process process(folder,
                    "tickwork-stress --scene flock --objects 50 --display none --fps 2000 --report r.json --frame-log "
                    "f.csv --graph g.dot");
    ASSERT_TRUE(in_time([&] { return !folder.read("f.csv").empty(); }));
    process.signal(signal);
    EXPECT_EQ(process.wait().status, 0);
    const std::string log = folder.read("f.csv");
    EXPECT_THAT(log, testing::StartsWith("frame,wall_s,target_s,tick_from,tick_to,alpha\n0,"));
    EXPECT_EQ(json::parse(folder.read("r.json"))["frames"], std::ranges::count(log, '\n') - 1);
    EXPECT_THAT(folder.read("g.dot"), HasSubstr("scenes::Steering: written, then read"));
  }
}

TEST(Stress, SeeksSavesLoadsAndReplaysToOneHash) {
  const ScratchFolder folder;
  const std::string quick = "--display none --unpaced ";
  const std::string run = quick + "--scene flock --objects 100 --seed 7 --tick-rate 90 ";
  const json expected = report_of(folder, run + "--ticks 30 --record r.tw")["state_hash"];
  EXPECT_EQ(report_of(folder, run + "--ticks 60 --seek 30")["state_hash"], expected);
  EXPECT_EQ(report_of(folder, run + "--ticks 10 --save s.tw --check")["tick"], 10);
  EXPECT_EQ(report_of(folder, quick + "--load s.tw --ticks 20")["state_hash"], expected);
  EXPECT_EQ(report_of(folder, quick + "--replay r.tw --threads 3 --simd baseline")["state_hash"], expected);

  folder.write("cut.tw", folder.read("s.tw").substr(0, 100));
  expect_refusal(folder, "tickwork-stress --display none --load cut.tw", 1, "truncated");
  expect_refusal(folder, "tickwork-stress --display none --replay r.tw --record r.tw", 2, "both read and written");
  expect_refusal(folder, "tickwork-stress --display none --time-scale 9", 2, "-8 to 8");
}

TEST(Stress, ProfilesAndTraces) {
  const ScratchFolder folder;
  const Outcome outcome = execute(folder,
                                  "tickwork-stress --objects 100 --display offscreen --size 64x48 --loop locked "
                                  "--ticks 6 --profile --trace t.json");
  for (const std::string zone : {"tick", "orbit", "publish", "frame", "upload", "draw", "draw on the GPU", "swap"})
    EXPECT_THAT(outcome.out, testing::ContainsRegex("\n" + zone + " +[1-9]"));
  EXPECT_GT(json::parse(folder.read("t.json"))["traceEvents"].size(), 50);
}

TEST(Stress, ARecordingOutlivesAKill) {
  const ScratchFolder folder;
  Process process(folder, "tickwork-stress --scene circles --display none --record r.tw");
  ASSERT_TRUE(in_time([&] { return !folder.read("r.tw").empty(); }));
  const std::size_t start = folder.read("r.tw").size();
  ASSERT_TRUE(in_time([&] { return folder.read("r.tw").size() > start + 500; }));
  process.signal(SIGKILL);
  process.wait();

  const Outcome replay = execute(folder, "tickwork-stress --display none --unpaced --replay r.tw --report -");
  ASSERT_EQ(replay.status, 0) << replay.err;
  EXPECT_THAT(replay.err, HasSubstr("cut short"));
  const json report = json::parse(replay.out);
  EXPECT_GT(report["tick"], 0);
  const std::string straight = "--scene circles --display none --unpaced --ticks " + report["tick"].dump();
  EXPECT_EQ(report["state_hash"], report_of(folder, straight)["state_hash"]);
}

}  // namespace
}  // namespace tw::test
