// What becomes of one value whose type has changed since it was saved.
#include "time/patching.hpp"

namespace tw::test::patching {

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

}  // namespace tw::test::patching
