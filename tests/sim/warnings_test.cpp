#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Warnings : public testing::Test {
 protected:
  std::vector<std::string> heard;
  Simulation sim{{.on_warning = [this](std::string_view text) { heard.emplace_back(text); }}};
};

TEST_F(Warnings, NameASystemThatTakesAnEventAsAComponent) {
  sim.add_system("send", [](Send<Health> out) { out.send({}); });
  sim.add_system("sent", [](const Health&) {});
  sim.add_system("posted", [](const ButtonEvent&) {});
  for (int i = 0; i < 2; ++i) {
    sim.post(ButtonEvent{});
    sim.step();
  }
  EXPECT_THAT(heard, ElementsAre(AllOf(HasSubstr("'sent'"), HasSubstr("tw::Events<tw::test::Health>")),
                                 AllOf(HasSubstr("'posted'"), HasSubstr("tw::Events<tw::ButtonEvent>"))));
}

TEST_F(Warnings, LeaveAloneATypeThatIsBoth) {
  sim.spawn(Health{});
  sim.add_system("send", [](const Health& health, Send<Health> out, Send<Armour>) { out.send(health); });
  sim.add_system("wear", [](Events<Armour>, Events<Health>, const Armour&) {});
  sim.step();
  EXPECT_THAT(heard, testing::IsEmpty());
}

TEST_F(Warnings, NameAnEventThatNoSystemReads) {
  sim.add_system("send", [](Send<Health>, Commands commands, const Tick& tick) {
    commands.start_due(tick.number + 1, [] { return Enemy{}; });
  });
  sim.post(Armour{});
  sim.post(TextEvent{});
  sim.step(3);
  const auto is_unread = [](const char* type) { return AllOf(HasSubstr(type), HasSubstr("no system reads it")); };
  EXPECT_THAT(heard, ElementsAre(is_unread("Health"), is_unread("Armour"), is_unread("Enemy")));
}

TEST_F(Warnings, NameATypeThatIsLookedUpInSnapshotsButNeverPublished) {
  struct Score {
    int points;
  };
  const Entity drawn = sim.spawn(Position{}, Health{}, Enemy{});
  const Entity unseen = sim.spawn(Health{});
  sim.add_resource(Score{});
  sim.add_to_snapshots<Armour>();
  const SnapshotRef snapshot = sim.publish();
  Locator locator;
  EXPECT_FALSE(locator.get<Armour>(*snapshot, drawn) || locator.get<Color>(*snapshot, unseen));
  EXPECT_THAT(heard, testing::IsEmpty());

  EXPECT_FALSE(locator.get<Health>(*snapshot, unseen) || snapshot->resource<Score>() ||
               snapshot->batches()[0].has<Enemy>());
  EXPECT_THAT(heard,
              ElementsAre(HasSubstr("add_to_snapshots<tw::test::Health>"), HasSubstr("<Score>"), HasSubstr("Enemy>")));
}

TEST_F(Warnings, NameASystemThatDrawsTheSameNumbersForEachEntity) {
  sim.spawn(Health{});
  sim.add_system("once", [](const Tick& tick) { tick.random(); });
  sim.add_system("own", [](const Tick& tick, Entity self, Health& health) {
    health.points = tick.random(self).chance(0.5F) ? 1 : 0;
  });
  sim.add_system("meant",
                 [](const Tick& tick, Health& health) { health.points = tick.random(Entity{}).chance(0.5F) ? 1 : 0; });
  sim.add_system("alike", [](const Tick& tick, Health& health) { health.points = tick.random().chance(0.5F) ? 1 : 0; });
  sim.step(2);
  EXPECT_THAT(heard, ElementsAre(AllOf(HasSubstr("'alike'"), HasSubstr("tick.random(entity)"))));
}

struct Impostor {
  static constexpr std::string_view stable_name = "tw::test::Health";
  int points;
};

TEST_F(Warnings, NameASystemThatTakesAnotherTypeOfTheSameName) {
  sim.spawn(Health{});
  sim.add_system("heal", [](Impostor&) {});
  sim.step();
  EXPECT_THAT(heard, ElementsAre(AllOf(HasSubstr("'heal'"), HasSubstr("not the world's type of that name"))));
}

}  // namespace
}  // namespace tw::test
