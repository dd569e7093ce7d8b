// Saves that an older version of a game wrote.
#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test::patching {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

namespace v1 {

enum class Job { miner, guard };

struct Unit {
  static constexpr std::string_view stable_name = "Unit";
  std::int16_t hp;
  float speed;
  Job job;
  std::array<glm::vec2, 4> path;
  int path_length;
  bool selected;
};
struct Poison {
  static constexpr std::string_view stable_name = "Poison";
  int left;
};
struct Bank {
  static constexpr std::string_view stable_name = "Bank";
  int coins = 0;
};
struct Wage {
  static constexpr std::string_view stable_name = "Wage";
  int amount;
};

}  // namespace v1

namespace v2 {

enum class Job : std::uint8_t { scout, guard, miner };

struct Unit {
  static constexpr std::string_view stable_name = "Unit";
  double speed = 0;
  std::int32_t hp = 0;
  int armour = 3;
  Job job{};
  List<glm::vec2> route;
};
struct Bank {
  static constexpr std::string_view stable_name = "Bank";
  std::int64_t gold = 0;
  void describe_fields(Fields& field) const { field("gold", gold).was("coins"); }
};
struct Wage {
  static constexpr std::string_view stable_name = "Wage";
  int bonus = 100;
  int amount = 0;
};
struct Weather {
  static constexpr std::string_view stable_name = "Weather";
  int wind = 0;
};

}  // namespace v2

namespace v3 {

struct Unit {
  static constexpr std::string_view stable_name = "Unit";
  String name = "recruit";
  List<glm::vec3> route;
  float health = 0;
  std::optional<int> armour;
  v2::Job job{};
  double speed = 0;
};

}  // namespace v3

class Patching : public testing::Test {
 protected:
  ScratchFolder folder;
  std::filesystem::path file = folder / "slot.tw";
  SimulationOptions options{
      .threads = 1, .app = "game", .on_warning = [this](std::string_view text) { warning = text; }};
  std::string warning;
};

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

template <class T>
struct Slot {
  static constexpr std::string_view stable_name = "Slot";
  T value{};
  void describe_fields(Fields&) const {}
};

/// Saves a resource with one field, and loads it as one whose field has another type.
class Changes : public Patching {
 protected:
  template <class New, class Old>
  New loaded(const Old& old, const LoadOptions& how = {}) {
    Simulation before(options);
    before.add_resource(Slot<Old>{old});
    before.save(file);
    Simulation after(options);
    after.add_resource(Slot<New>{});
    const std::uint64_t hash = after.state_hash();
    try {
      report = after.load(file, how);
    } catch (const Error&) {
      EXPECT_EQ(after.state_hash(), hash);
      throw;
    }
    return after.resource<Slot<New>>().value;
  }

  template <class New, class Old>
  void expect_refusal(const Old& old, const std::string& cause, const LoadOptions& how = {}) {
    EXPECT_THAT([&] { loaded<New>(old, how); }, fails_with("slot.tw", cause));
  }

  LoadReport report;
};

TEST_F(Changes, NumbersWidenAndNeverNarrow) {
  EXPECT_EQ(loaded<std::int64_t>(-5), -5);
  EXPECT_EQ(loaded<std::int64_t>(4'000'000'000U), 4'000'000'000);
  EXPECT_EQ(loaded<double>(-5), -5);
  EXPECT_EQ(loaded<float>(true), 1);
  EXPECT_EQ(loaded<Duration>(-3ms), -3'000'000ns);
  expect_refusal<int>(std::int64_t{1}, "Slot.value was std::int64_t, and is int, which cannot hold");
  expect_refusal<unsigned>(1, "cannot hold");
  expect_refusal<int>(1U, "cannot hold");
  expect_refusal<float>(1, "cannot hold");
  expect_refusal<std::int64_t>(1.0F, "cannot hold");
  expect_refusal<std::chrono::milliseconds>(1ns, "cannot hold");
  expect_refusal<Duration>(std::chrono::milliseconds::max(), "cannot hold");
  expect_refusal<Entity>(1, "Slot.value was int, and is tw::Entity, which cannot be matched");
  expect_refusal<Health>(glm::vec2(1), "has none of its fields");
}

TEST_F(Changes, ContainersKeepWhatTheyHold) {
  EXPECT_THAT((loaded<std::array<int, 3>>(std::array<short, 2>{1, 2})), ElementsAre(1, 2, 0));
  EXPECT_THAT(report.defaulted, ElementsAre("Slot.value[2 to 2]"));
  EXPECT_THAT(loaded<List<int>>(std::array<short, 2>{1, 2}), ElementsAre(1, 2));
  EXPECT_THAT(loaded<std::vector<String>>(List<std::string>{"a", ""}), ElementsAre("a", ""));
  EXPECT_EQ(loaded<String>(std::array<char, 5>{'a', 'b', '\0', 'c'}), "ab");
  expect_refusal<std::array<short, 2>>(std::array<int, 3>{}, "fewer elements");

  using Old = std::variant<Health, Enemy, short>;
  using New = std::variant<Armour, Health, int>;
  EXPECT_EQ(std::get<Health>(loaded<New>(Old(Health{4}))).points, 4);
  EXPECT_EQ(std::get<int>(loaded<New>(Old(short{4}))), 4);
  expect_refusal<New>(Old(Enemy{}), "holds a tw::test::Enemy, which is no longer one of its alternatives");
}

enum class Rights { read = 1, write = 2, run = 4 };
enum class NewRights { run = 1, read = 2, write = 512 };
enum class Serial { none };

TEST_F(Changes, EnumsGoByTheirEnumeratorsAndAreChecked) {
  EXPECT_EQ(loaded<NewRights>(Rights{2 | 4}), NewRights{512 | 1});
  EXPECT_EQ(loaded<Serial>(Serial{77}), Serial{77});
  EXPECT_EQ(loaded<v1::Job>(v1::Job{1000}), v1::Job{1000});  // It may have a name that cannot be seen.
  EXPECT_EQ(warning, "");
  expect_refusal<Rights>(Rights{8}, "is 8, which is no enumerator");
  expect_refusal<v2::Job>(v2::Job{3}, "Slot.value is 3, which is no enumerator");
  EXPECT_THAT(warning, testing::HasSubstr("will refuse a file that it has written: Slot.value is 3"));

  expect_refusal<v1::Job>(v2::Job::scout, "is scout, which tw::test::patching::v1::Job no longer has");
  const auto demote = [](v2::Job old, v1::Job& job) { job = old == v2::Job::miner ? v1::Job::miner : v1::Job::guard; };
  EXPECT_EQ(loaded<v1::Job>(v2::Job::scout, {.conversions = {demote}}), v1::Job::guard);
}

struct Loose {
  glm::vec2 aim;
  std::string name;
  int team;
};
struct Strict {
  glm::vec2 aim;
  std::string name;
  void describe_fields(Fields& field) const { field("aim", aim).range(-0.1, 0.1)("name", name).max_size(3); }
};
struct Tight {
  int team : 3;
  void describe_fields(Fields& field) const { field("team", team); }
};

TEST_F(Changes, DeclaredLimitsAreChecked) {
  EXPECT_EQ(loaded<Strict>(Loose{{0.1F, -0.1F}, "abc"}).name, "abc");
  expect_refusal<Strict>(Loose{{0, 2}}, "Slot.value.aim.y is 2, outside -0.1 to 0.1");
  expect_refusal<Strict>(Loose{{std::nanf(""), 0}}, "is nan");
  expect_refusal<Strict>(Loose{{}, "abcd"}, "Slot.value.name has 4 elements, and may have 3");
  EXPECT_EQ(loaded<Loose>(Tight{-4}).team, -4);
  expect_refusal<Tight>(Loose{}, "whose 3 bits cannot hold");

  struct OldAim {
    glm::vec2 aim;
  };
  const auto clamp = [](const OldAim& old, Strict& strict) { strict.aim = glm::clamp(old.aim, -0.1F, 0.1F); };
  EXPECT_EQ(loaded<Strict>(Loose{{0, 2}}, {.conversions = {clamp}}).aim.y, 0.1F);
  const auto refuse = [](const OldAim&, Strict&) { throw std::runtime_error("no cheats"); };
  expect_refusal<Strict>(Loose{}, "refused by its conversion: no cheats", {.conversions = {refuse}});
  const auto idle = [](const OldAim&, Loose&) {};
  EXPECT_THAT([&] { loaded<Loose>(Loose{}, {.conversions = {idle}}); }, fails_with("could never be used"));
}

namespace v1 {
struct Stats {
  static constexpr std::string_view stable_name = "Stats";
  int attack = 0;
  int level = 0;
};
struct Hero {
  static constexpr std::string_view stable_name = "Hero";
  Stats stats;
  std::array<Stats, 3> past;
  std::int16_t count = 0;
  std::int16_t luck = 0;
};
}  // namespace v1

namespace v2 {
struct Stats {
  static constexpr std::string_view stable_name = "Stats";
  double attack = 0;
  int defence = 1;
};
struct Hero {
  static constexpr std::string_view stable_name = "Hero";
  Stats stats;
  List<Stats> past;
  int level = 0;
  int luck = 0;
};
}  // namespace v2

TEST_F(Changes, AConversionOutlastsOtherChangesToWhatItTakes) {
  struct OldPast {
    std::array<v2::Stats, 3> past;
    std::int16_t count;
    std::int16_t luck;
  };
  struct OldLevel {
    struct Inner {
      int level;
    } stats;
  };
  const auto cut = [](const OldPast& old, v2::Hero& hero) {
    hero.past = List<v2::Stats>(std::span(old.past).first(old.count));
  };
  const auto hoist = [](const OldLevel& old, v2::Hero& hero) { hero.level = old.stats.level; };
  const auto hero = loaded<v2::Hero>(v1::Hero{{5, 7}, {{{1, 1}, {2, 2}}}, 2, 9}, {.conversions = {cut, hoist}});
  EXPECT_TRUE(hero.past.size() == 2 && hero.past[1].attack == 2 && hero.past[1].defence == 1);
  EXPECT_TRUE(hero.stats.attack == 5 && hero.level == 7 && hero.luck == 9);

  struct WrongCount {
    int count;
  };
  expect_refusal<v2::Hero>(v1::Hero{},
                           "Slot.value.count would be dropped, as the conversion from WrongCount does not fit",
                           {.conversions = {[](const WrongCount&, v2::Hero&) {}}});
}

TEST_F(Changes, AConversionNeedHandleOnlyTheAlternativesThatAreGone) {
  using Old = std::variant<Enemy, Armour, Health>;
  using New = std::variant<Enemy, Health>;
  const LoadOptions how{.conversions = {[](const Old& old, New& now) {
                          if (const auto* armour = std::get_if<Armour>(&old)) now = Health{-armour->points};
                        }}};
  EXPECT_EQ(std::get<Health>(loaded<New>(Old(Armour{5}), how)).points, -5);
  EXPECT_EQ(std::get<Health>(loaded<New>(Old(Health{5}), how)).points, 5);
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

struct Hidden1 {
  static constexpr std::string_view stable_name = "Secret";
  unsigned low : 16, high : 16;
};
struct Hidden2 {
  static constexpr std::string_view stable_name = "Secret";
  unsigned long long all : 40;
};
struct Shown {
  static constexpr std::string_view stable_name = "Secret";
  std::uint16_t low;
  std::uint16_t high;
};

TEST_F(Changes, ATypeWhoseFieldsAreNotKnownGoesByItsSize) {
  EXPECT_EQ(loaded<Shown>(Hidden1{1, 2}).high, 2);
  expect_refusal<Hidden2>(Hidden1{}, "4 bytes for each Slot.value, and this program has 8");
  expect_refusal<Hidden1>(Shown{}, "no longer known");
  const auto add = Conversion::from_bytes([](const Hidden1& old, Hidden2& now) { now.all = old.low + old.high; });
  EXPECT_EQ(loaded<Hidden2>(Hidden1{1, 2}, {.conversions = {add}}).all, 3);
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
