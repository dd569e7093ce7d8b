#include "inspector/camp.hpp"

namespace tw::test {
namespace {

TEST(Edits, SetAFieldOfEachKindInTheNextTick) {
  Camp camp;
  camp.sim.add(camp.bo, Text("label", Text::Align::left));
  camp.sim.edit<Unit>(camp.bo).path = camp.sim.get<Unit>(camp.ada).path;  // The two share one list.
  const std::vector<std::pair<std::string, std::string>> edits{
      {"Unit.mood", "angry"},       {"Unit.brave", "true"},          {"Unit.rank", "5"},
      {"Unit.delay", "-3 ms"},      {"Unit.target", "none"},         {"Unit.aim", "1e-07"},
      {"Unit.doing.speed", "-inf"}, {"Unit.path[1].y", "0.1"},       {"Unit.tag", "12345678"},
      {"Name.text", " Bö\n"},       {"Text.bytes", "a longer label"}};
  for (const auto& [path, value] : edits) camp.inspector.edit({camp.bo, path}, value);
  camp.inspector.edit({{}, "Score.total"}, "-9223372036854775807");
  EXPECT_EQ(camp.sim.get<Unit>(camp.bo).rank, 1);

  camp.sim.step();
  for (const auto& [path, value] : edits) EXPECT_EQ(camp.text_of({camp.bo, path}), value);
  EXPECT_EQ(camp.sim.resource<Score>().total, -INT64_MAX);
  EXPECT_EQ(camp.sim.get<Text>(camp.bo).view(), "a longer label");
  EXPECT_EQ(camp.sim.get<Unit>(camp.ada).path[1].y, 4);
  EXPECT_EQ(words(camp.inspector.who_changed({camp.bo, "Unit.mood"})),
            "tick 1: an edit changed camp::Unit.mood of entity 1:1 from calm to angry");
}

TEST(Edits, ThatAFieldCannotTakeAreRefusedWithTheCause) {
  Camp camp;
  camp.sim.set_parent(camp.bo, camp.ada);
  for (const auto& [path, value, cause] :
       std::vector<std::array<std::string, 3>>{{"Unit.rank", "6", "outside 1 to 5"},
                                               {"Unit.rank", "257", "a number that unsigned char holds"},
                                               {"Health.points", "1.5", "a number that int holds"},
                                               {"Health.points", "", "a number"},
                                               {"Unit.aim", "1e50", "a number that float holds"},
                                               {"Unit.mood", "sad", "calm, wary, angry"},
                                               {"Unit.mood", "3", "no enumerator"},
                                               {"Unit.brave", "2", "true or false"},
                                               {"Unit.tag", "123456789", "at most 8 bytes"},
                                               {"Unit.path", "[]", "only a number"},
                                               {"Unit.path[0].x", "1", "it is not there"},
                                               {"Parent.entity", "1:1", "its own ancestor"}}) {
    const FieldPath field{camp.bo, path};
    const std::string typed = value;
    EXPECT_THAT([&] { camp.inspector.edit(field, typed); }, fails_with("cannot be set", cause)) << path;
  }
  EXPECT_FALSE(camp.inspector.undo_edit());
}

TEST(Edits, OfAParentMoveTheChildAndOfWhatHasDiedSinceDoNothing) {
  Camp camp;
  const Entity child = camp.sim.spawn(Parent{camp.ada}, Health{});
  camp.inspector.edit({child, "Parent.entity"}, to_string(camp.bo));
  camp.inspector.edit({camp.ada, "Health.points"}, "5");
  camp.sim.remove<Health>(camp.ada);
  camp.sim.step();
  EXPECT_THAT(camp.sim.children(camp.bo), ElementsAre(child));
  EXPECT_THAT(camp.sim.children(camp.ada), ElementsAre());
}

TEST(Edits, AreRecordedStartANewFutureAndCanBeUndone) {
  const ScratchFolder folder;
  Camp camp;
  Camp unedited;
  camp.sim.record(folder / "run");
  camp.sim.step(30);
  camp.sim.seek(10);
  for (const char* points : {"20", "1"}) {
    camp.inspector.edit({camp.bo, "Health.points"}, points);
    camp.sim.step(5);
  }
  EXPECT_EQ(camp.sim.reach().newest, 20);
  camp.hit(camp.bo, 5);
  EXPECT_FALSE(camp.sim.alive(camp.bo));

  EXPECT_TRUE(camp.inspector.undo_edit());
  EXPECT_EQ(camp.text_of({camp.bo, "Health.points"}), "15");
  camp.sim.stop_recording();
  Camp replayed;
  replayed.sim.replay(folder / "run");
  EXPECT_THAT([&] { replayed.inspector.edit({camp.bo, "Health.points"}, "3"); }, fails_with("a replay"));
  replayed.sim.step(100);
  EXPECT_EQ(replayed.sim.state_hash(), camp.sim.state_hash());
  replayed.sim.open_replay(folder / "run");
  replayed.sim.step(100);
  EXPECT_THAT([&] { replayed.inspector.edit({camp.bo, "Health.points"}, "3"); }, fails_with("a replay"));

  EXPECT_TRUE(camp.inspector.undo_edit());
  EXPECT_FALSE(camp.inspector.undo_edit());
  unedited.sim.step(20);
  unedited.hit(camp.bo, 5);
  EXPECT_EQ(camp.sim.state_hash(), unedited.sim.state_hash());
}

TEST(Edits, ThatAreUndoneAfterARewindLeaveAFutureToAskAbout) {
  Camp camp;
  camp.inspector.edit({camp.ada, "Unit.rank"}, "+3");
  camp.sim.step(40);
  camp.hit(camp.bo, 100);
  camp.sim.seek(10);
  EXPECT_TRUE(camp.inspector.undo_edit());
  EXPECT_EQ(camp.sim.moment().tick, 10);
  EXPECT_THAT(words(camp.inspector.who_despawned(camp.bo)), HasSubstr("tick 41"));
}

}  // namespace
}  // namespace tw::test
