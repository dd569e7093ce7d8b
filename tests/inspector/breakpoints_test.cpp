#include "inspector/camp.hpp"

namespace tw::test {
namespace {

struct Hits {
  Hits(const Camp& camp, const FieldWatch& watch)
      : breakpoint(camp.inspector.break_when(watch, [this](const FieldChange& change) {
          lines.push_back(std::to_string(change.tick) + ' ' + to_string(change.by));
        })) {}

  std::vector<std::string> lines;
  Breakpoint breakpoint;
};

TEST(Breakpoints, NeedNoHistoryAndLeaveTheResultAsItWas) {
  for (const bool checked : {false, true}) {
    Camp camp({.threads = 2, .check_repeatability = checked});
    Camp plain({.threads = 2});
    const Hits changes(camp, {{camp.ada, "Health.points"}});
    const Hits crossings(camp, {{camp.ada, "Health.points"}, WatchTrigger::crosses, 99});
    for (Camp* each : {&camp, &plain}) {
      each->sim.step(3);
      each->hit(camp.ada, 4);
      each->sim.step(10);
    }
    EXPECT_THAT(changes.lines, ElementsAre("4 system 'heal'", "5 system 'heal'", "6 system 'heal'", "7 system 'heal'"));
    EXPECT_THAT(crossings.lines, ElementsAre("4 system 'hit'", "6 system 'heal'"));
    EXPECT_EQ(camp.sim.state_hash(), plain.sim.state_hash());
  }
}

TEST(Breakpoints, HearOfTheAppsChangesAndNotOfSeeksOrQuestions) {
  Camp camp;
  Hits nans(camp, {.trigger = WatchTrigger::becomes_nan});
  camp.sim.step(5);
  camp.sim.edit<Position>(camp.ada).x = quiet_nan;
  camp.sim.step(5);
  camp.sim.seek(2);
  camp.inspector.first_nan();
  camp.sim.step(1);
  camp.sim.seek(9);
  camp.sim.step(5);
  EXPECT_THAT(nans.lines, ElementsAre("5 the app, after the tick,"));

  nans.breakpoint.reset();
  camp.sim.edit<Position>(camp.ada).y = quiet_nan;
  camp.sim.step(2);
  EXPECT_EQ(nans.lines.size(), 1U);
}

TEST(Breakpoints, CallBackBetweenTicksWhereTheWorldMayBeAskedAndChanged) {
  Camp camp;
  std::string answer;
  const Breakpoint breakpoint =
      camp.inspector.break_when({{camp.ada, "Health.points"}, WatchTrigger::crosses, 60}, [&](const FieldChange&) {
        answer += words(camp.inspector.who_changed({{}, "Score.total"})).substr(0, 7);
        camp.sim.edit<Position>(camp.ada).x = static_cast<float>(camp.sim.moment().tick);
      });
  camp.sim.post(Blow{camp.ada, 45});
  camp.sim.step(30);
  EXPECT_EQ(answer, "tick 1:tick 1:");
  camp.sim.seek(0);
  camp.sim.seek(30);
  EXPECT_EQ(camp.sim.get<Position>(camp.ada).x, 5);
}

TEST(Breakpoints, ThatCouldNeverBeMetAreRefused) {
  const Camp camp;
  EXPECT_THAT([&] { Hits(camp, {{camp.ada, "Unit.path"}, WatchTrigger::crosses}); }, fails_with("is no number"));
  EXPECT_THAT([&] { Hits(camp, {{camp.ada, "Unit.aim"}, WatchTrigger::crosses, quiet_nan}); },
              fails_with("becomes_nan"));
}

}  // namespace
}  // namespace tw::test
