// tickwork-inspect.
#include <nlohmann/json.hpp>

#include "apps/program.hpp"
#include "inspect/commands.hpp"
#include "inspector/camp.hpp"
#include "time/stream.hpp"

namespace tw::test {
namespace {

using Json = nlohmann::json;

Json json_of(const ScratchFolder& folder, const std::string& arguments) {
  return Json::parse(execute(folder, "tickwork-inspect dump --json " + arguments).out);
}

TEST(Dump, ShowsEachFieldOfASaveAsTextAndAsJson) {
  const ScratchFolder folder;
  Camp camp;
  camp.sim.edit<Position>(camp.ada) = {0.1F, quiet_nan, -0.0F};
  camp.hit(camp.bo, 7);
  camp.sim.save(folder / "a", "a note");

  const Outcome text = execute(folder, "tickwork-inspect dump a");
  EXPECT_EQ(text.status, 0);
  for (const char* part :
       {"save in format 2\n", "note \"a note\"\n", "state at tick 1:", "resource camp::Score {total: 7}\n",
        "entity 1:1\n  camp::Asleep {}\n  camp::Health {points: 93}\n", "tw::Position {x: 0.1, y: nan, z: -0}"})
    EXPECT_THAT(text.out, HasSubstr(part));

  const Json state = json_of(folder, "a")["state"];
  EXPECT_EQ(state["resources"]["camp::Score"]["total"], 7);
  EXPECT_EQ(state["entities"][0]["components"]["tw::Position"].dump(), R"({"x":0.1,"y":"nan","z":-0.0})");
  EXPECT_EQ(state["entities"][1]["components"]["camp::Unit"], Json::parse(R"({"mood": "calm", "brave": false, "rank": 1,
      "delay": 250, "target": "0:1", "aim": 0.5, "doing": {"camp::Walking": {"speed": 1}}, "path": [], "tag": ""})"));

  for (const std::string id : {"1", "1:1"})
    EXPECT_EQ(json_of(folder, "a --entity " + id)["state"]["entities"], Json::array({state["entities"][1]}));
  expect_refusal(folder, "tickwork-inspect dump a --entity 1:2", 2, "has no entity 1:2");
  expect_refusal(folder, "tickwork-inspect dump a --entity x", 2, "neither an id");
}

TEST(Dump, ShowsARecordingAsItWouldPlay) {
  const ScratchFolder folder;
  Camp camp;
  camp.sim.record(folder / "run");
  camp.hit(camp.bo, 7);
  camp.inspector.edit({camp.bo, "Unit.rank"}, "2");
  camp.sim.step(3);
  MessageList other;
  other.push_back(Message::of(Blow{camp.ada, 8}));
  camp.sim.correct_input(1, other);
  camp.sim.seek(4);
  camp.sim.despawn(camp.ada);
  camp.sim.step(1);
  camp.sim.stop_recording();

  const std::string text = execute(folder, "tickwork-inspect dump run").out;
  for (const char* part : {"tick 1: camp::Blow {victim: 0:1, damage: 8}\n",
                           "tick 2: tw::FieldEdit {entity: 1:1, field: \"camp::Unit.rank\"",
                           "system 'heal' runs every 1", "state at tick 4:", "ticks 5,"})
    EXPECT_THAT(text, HasSubstr(part));
  const Json ticks = json_of(folder, "run")["ticks"];
  ASSERT_EQ(ticks.size(), 5U);
  EXPECT_EQ(ticks[0]["input"].size(), 1U);
  EXPECT_EQ(ticks[4]["starts_from"]["entities"].size(), 1U);
}

TEST(Dump, KeepsAFilesTextAsText) {
  const ScratchFolder folder;
  const std::string hostile = "\x1b]0;x\a\"\\\n\xc2\x9b\xe2\x80\xae{}%s\x7f";
  Camp camp({.app = hostile});
  camp.sim.save(folder / "plain");
  camp.sim.add(camp.ada, Name{hostile + "\xff"});
  camp.sim.add_system(hostile, [](Events<Blow>) {});
  camp.sim.record(folder / "run", hostile);
  camp.sim.step();
  camp.sim.stop_recording();
  for (const std::string arguments : {"dump run", "dump --json run", "diff plain run"}) {
    const std::string out = execute(folder, "tickwork-inspect " + arguments).out;
    EXPECT_THAT(out, HasSubstr("%s"));
    EXPECT_TRUE(std::ranges::all_of(out, [](char letter) {
      return letter == '\n' || (letter >= ' ' && letter <= '~');
    })) << out;
  }
  EXPECT_EQ(json_of(folder, "run")["note"], hostile);
}

TEST(Dump, ShowsWhatItCanOfEveryReleasedFile) {
  const ScratchFolder folder;
  for (const auto& entry : std::filesystem::directory_iterator(TICKWORK_FIXTURES)) {
    const std::string file = " '" + entry.path().string() + "'";
    EXPECT_FALSE(json_of(folder, file)["state"]["entities"].empty()) << file;
    EXPECT_EQ(execute(folder, ("tickwork-inspect diff" + file).append(file)).status, 0) << file;
  }
  const Json spark = json_of(folder, "'" TICKWORK_FIXTURES "/format-1.save'")["state"]["entities"][0]["components"];
  EXPECT_EQ(spark["sample::Spark"]["bytes"], "108decbe7047adbeb8db513f00000000");
  EXPECT_EQ(spark["tw::Lifetime"]["end"], 512'333'340);
}

TEST(Diff, ListsEachEntityComponentAndFieldWithBothValues) {
  const ScratchFolder folder;
  Camp camp;
  camp.sim.save(folder / "a");
  camp.sim.save(folder / "same", "only the note differs");
  camp.sim.edit<Unit>(camp.ada).path = {{1, 2.5F}};
  camp.sim.edit<Position>(camp.ada).z = -0.0F;
  camp.sim.edit<Unit>(camp.bo).doing = Resting{};
  camp.sim.remove<Asleep>(camp.bo);
  camp.sim.resource<Score>().total = 1;
  camp.sim.spawn(Health{});
  camp.sim.save(folder / "b");

  const Outcome same = execute(folder, "tickwork-inspect diff a same");
  EXPECT_EQ(std::pair(same.status, same.out), std::pair(0, std::string()));
  const Outcome outcome = execute(folder, "tickwork-inspect diff a b");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, R"(resource camp::Score.total: 0 -> 1
entity 0:1 camp::Unit.path[0].y: 2 -> 2.5
entity 0:1 camp::Unit.path[1]: {x: 3, y: 4} -> (absent)
entity 0:1 tw::Position.z: 0 -> -0
entity 1:1 camp::Asleep: {} -> (absent)
entity 1:1 camp::Unit.doing: camp::Walking {speed: 1} -> camp::Resting {ticks: 0}
entity 2:1: (absent) -> alive
entity 2:1 camp::Health: (absent) -> {points: 100}
indices ever used: 2 -> 3
)");
}

TEST(Diff, FindsWhatAHashWouldEvenIfNoFieldDiffers) {
  const ScratchFolder folder;
  for (const bool swapped : {false, true}) {
    Camp camp;
    std::array<Entity, 4> ids{};
    camp.sim.spawn_many(ids, [](std::size_t) { return Health{}; });
    camp.sim.despawn(ids[swapped ? 0 : 1]);
    camp.sim.despawn(ids[swapped ? 1 : 0]);
    camp.sim.save(folder / (swapped ? "b" : "a"));
  }
  EXPECT_EQ(execute(folder, "tickwork-inspect diff a b").out,
            "archetype {camp::Health}, row #1: 4:1 -> 5:1\nfree id #1: 2:2 -> 3:2\n");
}

TEST(Diff, OfRecordingsNamesTheInputAndTheFirstHashThatDiffer) {
  const ScratchFolder folder;
  for (const int damage : {1, 2}) {
    Camp camp;
    camp.sim.record(folder / std::to_string(damage));
    camp.sim.step(6);
    camp.hit(camp.ada, damage);
    camp.sim.step(damage);
  }
  EXPECT_THAT(execute(folder, "tickwork-inspect diff 1 2").out,
              testing::MatchesRegex("tick 7, input #1 camp::Blow.damage: 1 -> 2\ntick 7, hash of camp::Health: [^\n]*\n"
                                    "tick 7, hash of camp::Score: [^\n]*\nticks recorded: 8 -> 9\n"));
}

TEST(Inspect, RefusesWhatASimulationWouldWithStatus2) {
  const ScratchFolder folder;
  Camp().sim.save(folder / "good");
  std::string bytes = folder.read("good");
  folder.write("short", bytes.substr(0, bytes.size() - 30));
  bytes[60] ^= 1;
  folder.write("flipped", bytes);
  expect_refusal(folder, "tickwork-inspect dump short", 2, "'short' is truncated");
  expect_refusal(folder, "tickwork-inspect diff good flipped", 2, "'flipped' is damaged (a checksum fails");
  expect_refusal(folder, "tickwork-inspect diff missing good", 2, "'missing' cannot be read");
  expect_refusal(folder, "tickwork-inspect diff good good --entity 99", 2, "neither file has that entity");
  expect_refusal(folder, "tickwork-inspect diff good", 2, "see --help");
}

TEST(Inspect, ShowsOrRefusesAStreamWithAnyByteChanged) {
  Random random(1);
  int refused = 0;
  for (const auto& [name, version] : {std::pair("/format-2.save", 2U), {"/format-1.save", 1U}}) {
    const detail::Bytes whole = stream_of(TICKWORK_FIXTURES + std::string(name));
    for (int round = 0; round < 150; ++round) {
      detail::Bytes bytes = whole;
      std::byte& changed = bytes[random.below(static_cast<std::uint32_t>(bytes.size()))];
      changed = static_cast<std::byte>(random.below(round % 2 == 0 ? 16 : 256));
      try {
        inspect::StoredFile file({"changed", version, bytes});
        std::ostringstream out;
        inspect::dump_json(file, {}, out);
        EXPECT_TRUE(Json::accept(out.str()));
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace tw::test
