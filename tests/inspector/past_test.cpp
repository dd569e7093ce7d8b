// Who changed, spawned or despawned what, and that asking leaves no trace.
#include <set>

#include "inspector/camp.hpp"

namespace tw::test {
namespace {

TEST(WhoChanged, NamesTheLastTickThatLeftADifferenceAndItsLastWriter) {
  Camp camp;
  const FieldPath points{camp.ada, "Health.points"};
  camp.sim.step(30);
  EXPECT_EQ(words(camp.inspector.who_changed(points)), "nothing");  // Healing and the limit cancel out.
  camp.hit(camp.ada, 3);
  camp.sim.step(70);
  EXPECT_EQ(words(camp.inspector.who_changed(points)),
            "tick 33: system 'heal' changed camp::Health.points of entity 0:1 from 99 to 100");
  EXPECT_EQ(words(camp.inspector.who_changed({{}, "Score"})),
            "tick 31: system 'hit' changed camp::Score from {total: 0} to {total: 3}");
  EXPECT_THAT(words(camp.inspector.who_changed(points, 32)), HasSubstr("tick 32: system 'heal'"));
  camp.sim.seek(31);
  EXPECT_THAT(words(camp.inspector.who_changed(points)), HasSubstr("from 97 to 98"));
}

TEST(WhoChanged, FindsAChangeThatWasUndoneBeforeTheNextKeyframe) {
  Camp camp;
  camp.sim.step(3);
  camp.hit(camp.ada, 2);
  camp.sim.step(60);
  EXPECT_THAT(words(camp.inspector.who_changed({camp.ada, "Health"})), HasSubstr("tick 5: system 'heal'"));
}

TEST(WhoChanged, NamesCommandsInputAndTheApp) {
  Camp camp;
  camp.sim.add_system("wake", [bo = camp.bo](const Tick& tick, Commands commands) {
    if (tick.number == 5) commands.remove<Asleep>(bo);
    if (tick.number == 6) commands.add(bo, Name{"Bo\nthe Bold"});
  });
  camp.sim.step(10);
  camp.sim.input().post(WheelEvent{{0, 2}});
  camp.sim.step(1);
  EXPECT_EQ(words(camp.inspector.who_changed({{}, "Input.wheel.turn.y"})),
            "tick 11: input changed tw::Input.wheel.turn.y from 0 to 2");
  EXPECT_EQ(words(camp.inspector.who_changed({camp.bo, "Asleep"})),
            "tick 5: a command of system 'wake' removed camp::Asleep of entity 1:1, which was {}");
  EXPECT_THAT(words(camp.inspector.who_changed({camp.bo, "Name.text"})), HasSubstr(R"(from "Bo" to "Bo\nthe Bold")"));

  camp.sim.edit<Position>(camp.ada).x = 5;
  for (int round = 0; round < 2; ++round, camp.sim.step(30)) {  // Before history has noticed, and after.
    EXPECT_EQ(words(camp.inspector.who_changed({camp.ada, "Position.x"})),
              "tick 11: the app, after the tick, changed tw::Position.x of entity 0:1 from 0 to 5");
  }
}

TEST(WhoChanged, GivesTheRealIdOfWhatASystemSpawned) {
  Camp camp;
  camp.sim.add_system("breed", [](const Tick& tick, Unit& unit, With<Asleep>, Commands commands) {
    if (tick.number == 4) unit.target = commands.spawn(Health{});
  });
  camp.sim.step(9);
  EXPECT_EQ(words(camp.inspector.who_changed({camp.bo, "Unit.target"})),
            "tick 4: system 'breed' changed camp::Unit.target of entity 1:1 from 0:1 to 2:1");
}

TEST(WhoChanged, OwnsUpWhereATickDoesNotRepeat) {
  Camp camp;
  bool first_time = true;
  camp.sim.add_system("flaky", [&](Res<Score> score) { score->total += std::exchange(first_time, false) ? 7 : 0; },
                      {.serial = true});
  camp.sim.step(50);
  EXPECT_EQ(words(camp.inspector.who_changed({{}, "Score.total"})),
            "tick 20 or before: something that history cannot repeat changed camp::Score.total from 0 to 7");
}

TEST(WhoSpawned, AndWhoDespawnedTellCommandsLifetimesAndParentsApart) {
  Camp camp;
  camp.sim.add_system("conjure", [](const Tick& tick, Commands commands) {
    if (tick.number == 23) commands.set_parent(commands.spawn(Position{}), commands.spawn(Lifetime::until(tick.time)));
  });
  camp.sim.step(50);
  camp.hit(camp.bo, 100);
  camp.sim.spawn(Position{});
  camp.sim.step(50);

  std::multiset<std::string> ends;
  for (const Entity brief : {Entity{2, 1}, Entity{3, 1}}) {
    EXPECT_EQ(words(camp.inspector.who_spawned(brief)),
              "tick 23: a command of system 'conjure' spawned entity " + to_string(brief));
    ends.insert(to_string(camp.inspector.who_despawned(brief).value_or(FieldChange{}).by));
  }
  EXPECT_THAT(ends, ElementsAre("the death of a parent", "the end of a lifetime"));
  EXPECT_EQ(words(camp.inspector.who_despawned(camp.bo)), "tick 51: a command of system 'bury' despawned entity 1:1");
  EXPECT_EQ(words(camp.inspector.who_spawned({1, 2})), "tick 51: the app, after the tick, spawned entity 1:2");
  for (const Entity entity : {camp.ada, Entity{}, Entity{2, 2}, Entity{500, 1}}) {
    EXPECT_EQ(words(camp.inspector.who_spawned(entity)), "nothing");
    EXPECT_EQ(words(camp.inspector.who_despawned(entity)), "nothing");
  }
}

TEST(Series, CoversAllOfHistoryWithGapsWhereTheFieldIsNotThere) {
  Camp camp;
  camp.sim.step(1);
  camp.hit(camp.bo, 40);
  camp.sim.edit<Health>(camp.bo).points = 10;
  camp.sim.step(1);
  camp.hit(camp.bo, 40);
  camp.sim.seek(1);
  EXPECT_THAT(camp.inspector.series({camp.bo, "Health.points"}).values, ElementsAre(100, 100, 10, 10, std::nullopt));
  EXPECT_THAT([&] { camp.inspector.series({camp.bo, "Health"}); }, fails_with("is no number"));
}

TEST(StepThrough, ShowsTheWorldAfterEachStepThatDidSomething) {
  Camp camp;
  camp.sim.step(4);
  camp.hit(camp.ada, 101);
  camp.sim.step(4);
  std::vector<std::string> lines;
  camp.inspector.step_through(5, [&](const TickStep& step) {
    lines.push_back(to_string(step) + ": " + camp.text_of({camp.ada, "Health.points"}));
    EXPECT_EQ(camp.sim.alive(camp.ada), step.source != ChangeSource::commands);
    EXPECT_THROW(camp.sim.despawn(camp.bo), Error);
    EXPECT_THROW(camp.inspector.first_nan(), Error);
  });
  EXPECT_THAT(lines, ElementsAre("input: 100", "system 'hit': -1", "system 'heal': 0", "system 'limit': 0",
                                 "system 'bury': 0", "a command of system 'bury': not there"));

  const std::uint64_t hash = camp.sim.state_hash();
  EXPECT_THAT([&] { camp.inspector.step_through(5, [](const TickStep&) { throw Error("enough"); }); },
              fails_with("enough"));
  EXPECT_THAT([&] { camp.inspector.step_through(10, {}); }, fails_with("tick 10 cannot be run again"));
  EXPECT_EQ(camp.sim.state_hash(), hash);
}

struct Tolled {
  std::int64_t tick;
};
struct LastTick {
  static constexpr bool rebuilt_each_tick = true;
  std::int64_t number = 0;
};

TEST(Asking, ChangesNoStateSendsNoNoticeAndStartsNoJob) {
  const ScratchFolder folder;
  for (const bool asks : {false, true}) {
    std::atomic<int> jobs_run = 0;
    Camp camp;
    camp.sim.add_resource(LastTick{});
    camp.sim.add_system("toll", [&jobs_run](const Tick& tick, Events<Tolled>, Res<LastTick> last, Commands commands) {
      last->number = tick.number;
      commands.notify(Tolled{tick.number});
      if (tick.number <= 40)
        commands.start_due(tick.number + 5, [&jobs_run] { return Tolled{++jobs_run > 0 ? 1 : 0}; });
    });
    camp.sim.record(folder / (asks ? "asked" : "plain"));
    for (int round = 0; round < 5; ++round) {
      camp.hit(camp.ada, 5);
      camp.sim.step(9);
      camp.sim.post(Blow{camp.bo, 1});  // It must still be there for the next tick.
      const std::tuple before(camp.sim.state_hash(), camp.sim.history_bytes(), camp.sim.reach().newest);
      if (asks) {
        camp.inspector.series({camp.ada, "Health.points"});
        camp.inspector.first_nan();
        camp.inspector.who_changed({{}, "Score"}, 3);
      }
      EXPECT_EQ(std::tuple(camp.sim.state_hash(), camp.sim.history_bytes(), camp.sim.reach().newest), before);
      EXPECT_EQ(camp.sim.resource<LastTick>().number, camp.sim.moment().tick);
    }
    camp.sim.stop_recording();
    int notices = 0;
    camp.sim.notices().drain_events(INT64_MAX, [&](const NoticeEvent&) { ++notices; });
    EXPECT_EQ(notices, 50);
    EXPECT_EQ(jobs_run, 40);
    EXPECT_EQ(camp.sim.resource<Score>().total, 29);
    camp.sim.replay(folder / (asks ? "asked" : "plain"));
    camp.sim.step(100);
    EXPECT_EQ(camp.sim.moment().tick, 50);
  }
}

TEST(Asking, ForARebuiltResourceGivesWhatThePresentTickLeftInIt) {
  Camp camp;
  camp.sim.add_resource(LastTick{});
  camp.sim.add_system("note", [](const Tick& tick, Res<LastTick> last) { last->number = tick.number; });
  camp.sim.step(45);
  camp.sim.seek(20);  // A keyframe, so no tick is run.
  EXPECT_EQ(camp.text_of({{}, "LastTick.number"}), "20");
  EXPECT_THAT([&] { camp.inspector.who_changed({{}, "LastTick"}); }, fails_with("rebuilt in each tick"));
}

struct Maybe {
  std::optional<std::optional<int>> twice;
  std::variant<int, float> either;
};

TEST(WhoChanged, NeverSaysThatAFieldWentFromOneValueToTheSame) {
  Camp camp;
  camp.sim.add_resource(Maybe{});
  camp.sim.add_system("shift", [](Res<Maybe> maybe) { *maybe = {std::make_optional(std::optional<int>()), 0.0F}; });
  camp.sim.step(2);
  EXPECT_THAT(words(camp.inspector.who_changed({{}, "Maybe.twice"})), HasSubstr("from none to [none]"));
  EXPECT_THAT(words(camp.inspector.who_changed({{}, "Maybe.either"})), HasSubstr("from int 0 to float 0"));
}

TEST(Asking, WithNoHistoryFindsNothing) {
  Camp camp({.threads = 1});
  camp.hit(camp.ada, 50);
  EXPECT_EQ(words(camp.inspector.who_changed({camp.ada, "Health"})), "nothing");
  EXPECT_THAT(camp.inspector.series({camp.ada, "Health.points"}).values, ElementsAre(51));
}

}  // namespace
}  // namespace tw::test
