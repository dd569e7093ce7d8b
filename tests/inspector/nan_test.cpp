#include "inspector/camp.hpp"

namespace tw::test {
namespace {

struct Motion {
  glm::vec3 velocity{1, 0, 0};
  double heat = 0;
};

TEST(FirstNan, NamesTheTickTheSystemAndTheFieldOfAPlantedBug) {
  Simulation sim({.threads = 2, .history = true});
  sim.spawn_many(10'000, [](std::size_t) { return std::tuple(Position{}, Motion{}); });
  // Most are due only now and then, which keeps the test quick. All are due in tick 1,234, which is twice 617.
  for (int number = 1; number <= 20; ++number) {
    const std::string name = "system " + std::to_string(number);
    if (number == 13) {
      sim.add_system(name,
                     [](const Tick& tick, Entity self, Motion& motion) {
                       motion.velocity.y = tick.number == 1234 && self.index == 7777 ? quiet_nan : 0.25F;
                     },
                     {.every = 2});
    } else if (number % 2 == 0) {
      sim.add_system(name, [](const Motion& motion, Position& position) { position += motion.velocity; },
                     {.every = 617});
    } else {
      sim.add_system(name, [](const Position& position, Motion& motion) { motion.heat += position.y; }, {.every = 617});
    }
  }
  sim.step(1300);
  ASSERT_TRUE(std::isnan(sim.get<Motion>({7777, 1}).heat));  // It has spread,
  ASSERT_EQ(sim.get<Motion>({7777, 1}).velocity.y, 0.25F);   // and is gone from where it began.

  const FieldChange change = Inspector(sim).first_nan().value_or(FieldChange{});
  EXPECT_EQ(change.tick, 1234);
  EXPECT_EQ(change.by, (TickStep{ChangeSource::system, "system 13"}));
  EXPECT_EQ(change.field, (FieldPath{{7777, 1}, "tw::test::Motion.velocity.y"}));
  EXPECT_THAT(to_string(change), HasSubstr("from 0.25 to nan"));
  EXPECT_EQ(sim.moment().tick, 1300);
}

TEST(FirstNan, IsFoundInAListAnOptionalAVariantAndAResourceEvenIfTheSameTickOverwritesIt) {
  const std::array<std::pair<std::string, void (*)(Unit&, Motion&)>, 4> bugs{{
      {"camp::Unit.path[1].x of entity 0:1 from 3", [](Unit& unit, Motion&) { unit.path.edit(1).x = quiet_nan; }},
      {"added camp::Unit.aim of entity 0:1 as nan", [](Unit& unit, Motion&) { unit.aim = quiet_nan; }},
      {"camp::Unit.doing.speed of", [](Unit& unit, Motion&) { unit.doing = Walking{quiet_nan}; }},
      {"changed tw::test::Motion.heat from 0 to nan", [](Unit&, Motion& motion) { motion.heat = quiet_nan; }},
  }};
  for (const auto& [expected, bug] : bugs) {
    Camp camp;
    camp.sim.add_resource(Motion{});
    camp.sim.add_system("spoil", [bug](Unit& unit, Res<Motion> motion, Without<Asleep>) { bug(unit, *motion); },
                        {.every = 25});
    camp.sim.add_system("mend", [](Unit& unit, Res<Motion> motion, Without<Asleep>) {
      unit = {.path = {{1, 2}, {3, 4}}};
      *motion = {};
    });
    camp.sim.step(60);
    EXPECT_THAT(words(camp.inspector.first_nan()),
                testing::AllOf(HasSubstr("tick 25: system 'spoil'"), HasSubstr(expected)));
  }
}

TEST(FirstNan, ThatWasAlwaysThereIsSaidToBeAndDoesNotHideALaterOneAsItMoves) {
  Camp camp;
  camp.sim.edit<Unit>(camp.bo).path = {{0, 0}, {quiet_nan, 0}};
  camp.sim.add_system("shuffle", [bo = camp.bo](const Tick& tick, Lookup<Unit> units, Commands commands) {
    tick.number % 2 == 0 ? commands.add(bo, Asleep{}) : commands.remove<Asleep>(bo);
    if (tick.number == 9) units.find(bo)->path.pop_front();
    if (tick.number == 30) commands.spawn(Position(0, quiet_nan));
    if (tick.number == 40) units.find(bo)->aim = quiet_nan;
  });
  camp.sim.step(50);
  EXPECT_THAT(words(camp.inspector.first_nan()), HasSubstr("tick 0 or before"));
  const auto first_within = [&](const FieldPath& field) {
    return words(camp.inspector.find_first({field, WatchTrigger::becomes_nan}));
  };
  EXPECT_EQ(first_within({}), "tick 30: a command of system 'shuffle' added tw::Position.y of entity 2:1 as nan");
  EXPECT_THAT(first_within({camp.bo}), HasSubstr("tick 40"));
  EXPECT_THAT(first_within({{}, "Unit.aim"}), HasSubstr("tick 40"));
  EXPECT_EQ(first_within({{}, "Position.x"}), "nothing");
  EXPECT_EQ(first_within({camp.ada}), "nothing");
}

TEST(FirstNan, IsFoundInTheSystemThatThrewOnIt) {
  Camp camp;
  camp.sim.add_system("move", [](const Tick& tick, Walking& walking) {
    if (tick.number < 30) return;
    walking.speed = quiet_nan;
    throw Error("lost in space");
  });
  camp.sim.spawn(Walking{});
  EXPECT_THAT([&] { camp.sim.step(40); }, fails_with("lost in space"));
  EXPECT_EQ(words(camp.inspector.first_nan()),
            "tick 30: system 'move' changed camp::Walking.speed of entity 2:1 from 1 to nan");
}

TEST(FirstNan, IsFoundInTheTickThatItMadeFail) {
  Camp camp;
  camp.sim.add_system(
      "divide", [](const Health& health, Position& position) { position.z = health.points < 50 ? quiet_nan : 1; });
  camp.sim.add_system("assert", [](const Position& position) {
    if (std::isnan(position.z)) throw Error("lost in space");
  });
  camp.sim.step(30);
  EXPECT_THAT([&] { camp.hit(camp.ada, 70); }, fails_with("lost in space"));
  EXPECT_EQ(words(camp.inspector.first_nan()),
            "tick 31: system 'divide' changed tw::Position.z of entity 0:1 from 1 to nan");
  EXPECT_THAT(words(camp.inspector.who_changed({{}, "Score"})), HasSubstr("tick 31: system 'hit'"));
  EXPECT_THAT([&] { camp.sim.step(); }, fails_with("failed half way"));
}

}  // namespace
}  // namespace tw::test
