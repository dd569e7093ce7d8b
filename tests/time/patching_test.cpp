// Whole saves and recordings that an older version of a game wrote.
#include "time/patching.hpp"

namespace tw::test::patching {

template <class Unit>
void convert_path(const auto& old, Unit& unit) {
  using Point = typename decltype(unit.route)::value_type;
  for (const glm::vec2 point : std::span(old.path).first(old.path_length))
    unit.route.push_back(Point(glm::vec3(point, 0)));
}

TEST_F(Patching, CarriesOneSaveThroughThreeVersions) {
  Simulation first(options);
  first.add_resource(v1::Bank{});
  first.add_system(
      "bank", [](Events<v1::Wage> wages, Res<v1::Bank> bank) { bank->coins += wages.empty() ? 0 : wages[0].amount; });
  first.add_system("pay", [](Send<v1::Wage> wages) { wages.send({7}); });
  const v1::Unit miner{80, 2.5F, v1::Job::miner, {{{1, 2}, {3, 4}}}, 2, true};
  std::vector<Entity> units(1500);
  first.spawn_many(units, [&](std::size_t) { return miner; });
  for (std::size_t i = 0; i < units.size(); i += 2) first.add(units[i], v1::Poison{});
  first.step(3);
  first.save(folder / "first.tw");

  struct FixedPath {
    std::array<glm::vec2, 4> path;
    int path_length;
  };
  Simulation second(options);
  second.add_resource(v2::Bank{});
  second.add_resource(v2::Weather{5});
  second.add_system("treasury", [](Events<v2::Wage> wages, Res<v2::Bank> bank, Res<v2::Weather> weather) {
    for (const v2::Wage& wage : wages) bank->gold += wage.amount + wage.bonus;
    ++weather->wind;
  });
  second.add_system("drill", [](Events<Added<v2::Unit>> recruits, Lookup<v2::Unit> all) {
    for (const Added<v2::Unit>& recruit : recruits) ++all[recruit.entity].armour;
  });
  second.step(9);
  LoadReport report = second.load(
      folder / "first.tw",
      {.conversions = {[](const FixedPath& old, v2::Unit& unit) { convert_path(old, unit); }}, .drop = {"Poison"}});
  EXPECT_THAT(report.defaulted, UnorderedElementsAre("Unit.armour", "Unit.route", "Weather", "Wage.bonus"));
  EXPECT_THAT(report.dropped, UnorderedElementsAre("Unit.selected", "Poison"));
  EXPECT_THAT(report.converted, ElementsAre("Unit"));
  EXPECT_EQ(second.resource<v2::Weather>().wind, 5);
  second.step();
  EXPECT_EQ(second.resource<v2::Bank>().gold, 14 + 107);
  second.save(folder / "second.tw");

  struct ShortHp {
    std::int16_t hp;
  };
  struct LongHp {
    std::int32_t hp;
  };
  const LoadOptions patches{
      .conversions = {[](const FixedPath& old, v3::Unit& unit) { convert_path(old, unit); },
                      [](const ShortHp& old, v3::Unit& unit) { unit.health = static_cast<float>(old.hp) / 100; },
                      [](const LongHp& old, v3::Unit& unit) { unit.health = static_cast<float>(old.hp) / 100; }},
      .drop = {"Poison", "Weather"}};
  Simulation third(options);
  third.add_resource(v2::Bank{});
  third.add_system("idle", [](const v3::Unit&) {});
  for (const auto& [name, armour] : {std::pair("first.tw", std::optional<int>()), {"second.tw", 4}}) {
    third.load(folder / name, patches);
    for (const Entity entity : units) {
      const auto& unit = third.get<v3::Unit>(entity);
      ASSERT_TRUE(unit.name == "recruit" && unit.health == 0.8F && unit.armour == armour && unit.speed == 2.5 &&
                  unit.job == v2::Job::miner && unit.route == (List<glm::vec3>{{1, 2, 0}, {3, 4, 0}}))
          << name;
    }
  }
  third.save(file);
  const std::uint64_t hash = third.state_hash();
  report = third.load(file, patches);
  EXPECT_EQ(third.state_hash(), hash);
  EXPECT_TRUE(report.defaulted.empty() && report.dropped.empty() && report.converted.empty());
}

struct SelfSavedChat {
  static constexpr std::string_view stable_name = "Chat";
  static std::vector<std::byte> save() { return {std::byte{'h'}, std::byte{'i'}}; }
  void load(std::span<const std::byte>) {}
};
struct Chat {
  static constexpr std::string_view stable_name = "Chat";
  String text;
};

TEST_F(Patching, AResourceThatSavedItselfCanBeGivenFields) {
  Simulation old(options);
  old.add_resource(SelfSavedChat{});
  old.save(file);
  Simulation sim(options);
  const Chat& chat = sim.add_resource(Chat{});
  EXPECT_THAT([&] { sim.load(file); }, fails_with("Chat was std::vector<std::byte>", "give a conversion"));
  sim.load(file, {.conversions = {[](const std::vector<std::byte>& bytes, Chat& now) {
                    for (const std::byte letter : bytes) now.text += static_cast<char>(letter);
                  }}});
  EXPECT_EQ(chat.text, "hi");
}

TEST_F(Patching, ARenamedReaderIsToldFromANewOneByWhatItDoes) {
  const auto count = [](Events<Added<Health>> added, Res<Armour> total) {
    total->points += static_cast<int>(added.size());
  };
  Simulation old(options);
  old.add_resource(Armour{});
  spawn_numbered(old, 2);
  old.add_system("minimap", [](Events<Added<Health>>) {});
  old.add_system("count", count);
  old.step();
  old.save(file);

  Simulation sim(options);
  sim.add_resource(Armour{});
  sim.add_system("heal", [](Events<Added<Health>> added, Lookup<Health> all) {
    for (const Added<Health>& event : added) all[event.entity].points = 50;
  });
  sim.add_system("tally", count);
  sim.load(file);
  sim.step();
  EXPECT_EQ(sim.resource<Armour>().points, 2);
  EXPECT_EQ(sim.get<Health>({1, 1}).points, 50);
}

TEST_F(Patching, ARecordingWarnsOfAValueThatItsReplayWouldRefuse) {
  Simulation sim(options);
  sim.add_system("hire", [](Events<v2::Job>) {});
  sim.record(file);
  sim.post(v2::Job{9});
  sim.step();
  EXPECT_THAT(warning, testing::HasSubstr("will refuse a file that it has written"));
}

TEST_F(Patching, AComponentThatIsGoneIsRefusedUnlessItIsDropped) {
  struct Extra {
    int value;
  };
  Simulation old(options);
  old.add_resource(Extra{});
  old.save(file);
  Simulation sim(options);
  EXPECT_THAT([&] { sim.load(file); }, fails_with("'Extra' that this world lacks", "LoadOptions::drop"));
  EXPECT_THAT(sim.load(file, {.drop = {"Extra", "Other"}}).dropped, ElementsAre("Extra"));
}

TEST_F(Patching, ARecordingOfAnotherProgramIsRefusedWithTheDifference) {
  const auto make = [this](
                        auto unit, auto wage, const std::function<void(Simulation&)>& change = [](Simulation&) {}) {
    auto sim = std::make_unique<Simulation>(options);
    sim->add_system("hire", [unit](const Tick& tick, Commands commands, Events<decltype(wage)>) {
      if (tick.number == 20) commands.spawn(unit);
    });
    sim->despawn(sim->spawn(unit));
    change(*sim);
    return sim;
  };
  const auto add_heal = [](Simulation& sim) { sim.add_system("heal", [](Health&) {}); };
  const auto recorder = make(v2::Unit{}, v1::Wage{});
  recorder->record(file);
  add_heal(*recorder);
  recorder->step(30);
  recorder->stop_recording();

  const auto expect_refusal = [this](const std::unique_ptr<Simulation>& sim, const char* difference) {
    EXPECT_THAT([&] { sim->replay(file); }, fails_with("slot.tw", difference));
    EXPECT_FALSE(sim->replaying());
  };
  make(v2::Unit{}, v1::Wage{}, add_heal)->replay(file);
  expect_refusal(make(v3::Unit{}, v1::Wage{}, add_heal), "other types: Unit.name is new");
  expect_refusal(make(v2::Unit{}, v2::Wage{}, add_heal), "other types: Wage.bonus is new");
  expect_refusal(make(v2::Unit{}, v1::Wage{}), "system 'heal' is missing here");
  expect_refusal(make(v2::Unit{}, v1::Wage{}, [&](Simulation& sim) { add_heal(sim), sim.add_resource(Armour{}); }),
                 "resource tw::test::Armour is new here");
  expect_refusal(make(v2::Unit{}, v1::Wage{}, [](Simulation& sim) { sim.add_system("heal", [](Armour&) {}); }),
                 "writes tw::test::Health, and here it runs every 1, writes tw::test::Armour");
  expect_refusal(make(v2::Unit{}, v1::Wage{},
                      [](Simulation& sim) { sim.add_system("heal", [](Health&) {}, {.before = {"hire"}}); }),
                 "system 'hire' comes before system 'heal'");
}

}  // namespace tw::test::patching
