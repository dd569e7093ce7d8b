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
  sim.add_system("wear", [](Events<Armour>, const Armour&) {});
  sim.step();
  EXPECT_THAT(heard, testing::IsEmpty());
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
