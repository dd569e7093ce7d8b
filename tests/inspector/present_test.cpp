// What a world holds now: fields, entities, systems and archetypes.
#include "inspector/camp.hpp"

namespace tw::test {
namespace {

std::vector<std::string> lines_of(const std::vector<FieldValue>& values) {
  std::vector<std::string> lines;
  lines.reserve(values.size());
  for (const FieldValue& value : values) lines.push_back(value.name + " = " + to_string(value));
  return lines;
}

TEST(Fields, OfEveryKindAreListedWhetherPublishedOrNot) {
  const Camp camp;
  EXPECT_THAT(lines_of(camp.inspector.parts({camp.bo, "Unit"})),
              ElementsAre("mood = calm", "brave = false", "rank = 1", "delay = 250 ms", "target = 0:1", "aim = 0.5",
                          "doing = camp::Walking {speed: 1}", "path = []", "tag = \"\""));
  EXPECT_THAT(lines_of(camp.inspector.parts({camp.bo}, 0, 3)),
              ElementsAre("camp::Asleep = {}", "camp::Health = {points: 100}", "camp::Name = {text: \"Bo\"}"));
  EXPECT_THAT(lines_of(camp.inspector.parts({camp.ada, "Unit.path"}, 1)), ElementsAre("[1] = {x: 3, y: 4}"));
  EXPECT_EQ(lines_of(camp.inspector.parts()).at(0), "camp::Score = {total: 0}");
  EXPECT_EQ(camp.inspector.value({camp.bo, "Unit.target"}).value_or(FieldValue{}).entity, camp.ada);
  EXPECT_EQ(camp.inspector.parts({camp.ada, "Unit.path[1]"}).at(1).path, "camp::Unit.path[1].y");
}

TEST(Fields, ThatAValueLacksJustNowAreNotThere) {
  const Camp camp;
  EXPECT_EQ(camp.text_of({camp.bo, "camp::Unit.doing.speed"}), "1");
  EXPECT_EQ(camp.text_of({camp.ada, "Unit.aim"}), "none");
  for (const FieldPath& field : {FieldPath{camp.ada, "Unit.doing.speed"},
                                 {camp.ada, "Unit.path[2].x"},
                                 {camp.bo, "Position.x"},
                                 {Entity{0, 2}, "Health"},
                                 {Entity{99, 1}, "Health"}})
    EXPECT_EQ(camp.text_of(field), "not there") << to_string(field);
}

TEST(Fields, ThatNoValueCouldHaveAreRefusedWithWhatThereIs) {
  const Camp camp;
  EXPECT_THAT([&] { camp.text_of({camp.ada, "Helth.points"}); },
              fails_with("'Helth.points' names no component", "camp::Health"));
  EXPECT_THAT([&] { camp.text_of({camp.ada, "Health.pts"}); }, fails_with("has no field 'pts': it has points"));
  EXPECT_THAT([&] { camp.text_of({{}, "Health.points"}); }, fails_with("a component needs an entity"));
  for (const char* path : {"Unit.tag[8]", "Unit.path[-1]", "Unit.path[", "Unit.path[0]x", "Unit.rank[0]"})
    EXPECT_THAT([&] { camp.text_of({camp.ada, path}); }, fails_with("has no element")) << path;
}

namespace other {
struct Health {
  int hearts = 3;
};
}  // namespace other

struct Dotted {
  static constexpr std::string_view stable_name = "game.dotted\x1b[31m";
  int a = 1;
  int b = 2;

  void describe_fields(Fields& field) const { field("x", a)("x.y", b); }
};

TEST(Fields, MayHaveAnyNamesAndTwoTypesTheSameUnqualifiedOne) {
  Camp camp;
  camp.sim.add(camp.ada, other::Health{});
  camp.sim.add(camp.ada, Dotted{});
  EXPECT_THAT([&] { camp.text_of({camp.ada, "Health"}); }, fails_with("may mean camp::Health or"));
  EXPECT_EQ(camp.text_of({camp.ada, "camp::Health.points"}), "100");
  const std::string dotted(Dotted::stable_name);
  EXPECT_EQ(camp.text_of({camp.ada, dotted + ".x"}), "1");
  EXPECT_EQ(camp.text_of({camp.ada, dotted + ".x.y"}), "2");
  EXPECT_EQ(to_string(FieldPath{camp.ada, dotted}), "\"game.dotted\\x1b[31m\" of entity 0:1");
}

TEST(Entities, AreFoundByIdNameOrComponent) {
  const Camp camp;
  const auto found = [&](std::string_view search) {
    std::string names;
    for (const EntitySearchResult& match : camp.inspector.find(search)) names += match.name + ';';
    return names;
  };
  EXPECT_EQ(found("1"), "Bo;");
  EXPECT_EQ(found(" 0:1 "), "Ada Quill;");
  EXPECT_EQ(found("0:2"), "");
  EXPECT_EQ(found("quill ADA"), "Ada Quill;");
  EXPECT_EQ(found("asleep"), "Bo;");
  EXPECT_EQ(found("asleep ada"), "");
  EXPECT_EQ(found("health"), "Bo;Ada Quill;");
  EXPECT_EQ(camp.inspector.find("", 1).size(), 1U);
}

TEST(Systems, SayHowManyEntitiesTheyHadAndWhyTheyDidNotRun) {
  for (const bool history : {false, true}) {
    Camp camp({.threads = 1, .history = history});
    camp.sim.add_startup_system("begin", [] {});
    camp.sim.add_system("seldom", [](Health&) {}, {.every = 7});
    camp.sim.add_system("odd", [](Health&) {}, {.when = [](const Tick& tick) { return tick.number % 2 == 1; }});
    camp.sim.add_system("dream", [](Position&, With<Asleep>, Without<Sphere>) {});
    camp.sim.step(history ? 21 : 20);
    camp.sim.seek(20);  // A keyframe, so the last tick to run was another.

    std::vector<std::string> lines;
    for (const SystemStatus& system : camp.inspector.systems(camp.bo)) {
      lines.push_back(system.name + ": " + (system.entities ? std::to_string(*system.entities) : "-") + "; " +
                      system.idle_reason + "; " + system.skip_reason);
      EXPECT_EQ(system.time.has_value(), history && system.ran) << system.name;
    }
    EXPECT_THAT(lines, ElementsAre("begin: -; it runs only in tick 1; ", "hit: 2; ; ", "heal: 1; ; it has camp::Asleep",
                                   "limit: 2; ; ", "bury: 2; ; ", "seldom: -; it runs every 7 ticks; ",
                                   "odd: -; its condition was false; ",
                                   "dream: 0; no entity has tw::Position and camp::Asleep without tw::Sphere; it lacks "
                                   "tw::Position"));
    camp.sim.add_system("late", [] {});
    EXPECT_EQ(camp.inspector.systems().back().idle_reason, "it was added after the last tick");
  }
}

TEST(Archetypes, CountTheirEntitiesAndTheMemoryOfTheirLists) {
  Camp camp;
  camp.sim.spawn_many(2048, [](std::size_t) { return Health{}; });
  const std::vector<ArchetypeStatus> before = camp.inspector.archetypes();
  ASSERT_EQ(before.size(), 3U);
  EXPECT_THAT(before[1].components, ElementsAre("camp::Health"));
  EXPECT_EQ(before[1].entities, 2048U);
  EXPECT_EQ(before[1].bytes, 2048 * (sizeof(Entity) + sizeof(Health)));
  camp.sim.edit<Unit>(camp.bo).path.resize(100'000);
  EXPECT_GE(camp.inspector.archetypes()[0].bytes - before[0].bytes, 100'000 * sizeof(glm::vec2));
}

}  // namespace
}  // namespace tw::test
