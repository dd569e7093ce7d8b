#include "inspector/camp.hpp"
#include "net/arena.hpp"

namespace tw::test {
namespace {

TEST(InAMatch, TheInspectorAnswersAndOnlyReads) {
  using namespace std::chrono_literals;
  arena::Room room;
  arena::Machine& host = room.host({.players = 2});
  EXPECT_THAT([&] { Inspector(host.sim).edit({{}, "Tally.points"}, "5"); }, fails_with("only reads"));
  arena::Machine& peer = room.join({.delay = 40ms});
  for (int round = 0; round < 20; ++round) {
    host.steer = {round % 2 == 0 ? 1.0F : -1.0F, true};
    peer.order(3);
    room.run_for(100ms);
    for (arena::Machine* machine : {&host, &peer}) {
      Inspector(machine->sim).first_nan();
      Inspector(machine->sim).series({{}, "Tally.orders"});
    }
  }
  EXPECT_THAT(words(Inspector(peer.sim).who_changed({{}, "Tally.points"})), HasSubstr("system 'obey'"));
  EXPECT_THAT([&] { Inspector(peer.sim).undo_edit(); }, fails_with("only reads"));
  EXPECT_GT(peer.status().network.rollbacks, 0);
  EXPECT_EQ(host.message() + peer.message(), "");

  host.match.leave();
  Inspector(host.sim).edit({{}, "Tally.joins"}, "50");
  host.match.tick({});
  EXPECT_EQ(host.tally().joins, 50);
}

TEST(InAMatch, AGuestsBreakpointHearsOnceOfEachChangeThatOnlyARollbackBrings) {
  using namespace std::chrono_literals;
  arena::Room room;
  arena::Machine& host = room.host({.players = 2});
  arena::Machine& peer = room.join({.delay = 60ms});
  room.run_for(1s);
  std::vector<double> counts;
  const Breakpoint breakpoint = Inspector(peer.sim).break_when({{{}, "Tally.orders"}}, [&](const FieldChange& change) {
    counts.push_back(change.after.value_or(FieldValue{}).number.value_or(0));
  });
  for (int round = 0; round < 4; ++round) {
    (round % 2 == 0 ? host : peer).order();
    for (int turn = 0; turn < 100; ++turn, room.turn()) host.steer.push = static_cast<float>(turn);
  }
  EXPECT_THAT(counts, ElementsAre(1, 2, 3, 4));
}

}  // namespace
}  // namespace tw::test
