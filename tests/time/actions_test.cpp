// Actions and their bindings, through ticks, rewinds and files.
#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

constexpr Action jump{"jump"};
constexpr Action turn{"turn \"é\""};

/// A game that adds up what its actions do.
struct JumpGame {
  struct Totals {
    int presses = 0;
    int releases = 0;
    float turned = 0;
  };

  explicit JumpGame(Key jump_key = Key::space) {
    bindings.bind(jump, {jump_key, PadButton::a});
    bindings.bind(turn, {{Key::left, -1}, {Key::a, -1}, Key::right, {PadAxis::left_x, 1, 0.25F, 1}});
    sim.add_resource(Totals{});
    sim.add_system("count", [](Res<const Actions> now, Res<Totals> sum) {
      *sum = {sum->presses + now->press_count(jump), sum->releases + (now->released(jump) ? 1 : 0),
              sum->turned + now->value(turn)};
    });
    sim.add_actions(bindings);
  }

  /// Runs one tick as a loop does.
  template <class... Events>
  const Actions& after(const Events&... events) {
    MessageList posted;
    (posted.push_back(Message::of(events)), ...);
    sim.tick(posted);
    return sim.resource<Actions>();
  }

  const Totals& totals() { return sim.resource<Totals>(); }

  Bindings bindings;
  Simulation sim{{.threads = 1, .history = true, .app = "hopper"}};
};

ButtonEvent down(Button button) { return {button, true}; }
ButtonEvent up(Button button) { return {button, false}; }

TEST(Actions, AreHeldByAnyOfTheirControlsAndCountEveryTap) {
  JumpGame game;
  EXPECT_TRUE(game.after(down(Key::space)).pressed(jump));
  EXPECT_EQ(game.totals().presses, 1) << "in that very tick";
  EXPECT_FALSE(game.after(down(PadButton::a), up(Key::space)).released(jump));
  EXPECT_TRUE(game.after().held(jump) && !game.after().pressed(jump));
  EXPECT_TRUE(game.after(up(PadButton::a), down(Key::space)).released(jump) && game.totals().presses == 2);
  game.after(up(Key::space));
  for (int tick = 0; tick < 3; ++tick)
    EXPECT_FALSE(game.after(down(Key::space), up(Key::space), down(Key::space), up(Key::space)).held(jump));
  game.after();
  EXPECT_THAT(game.totals(), testing::FieldsAre(8, 5, 0));
  EXPECT_FALSE(game.after(down(Key::q)).held(Action("never bound")));
}

TEST(Actions, RiseEvenlyFromTheirDeadZoneAndCancelWhenOpposed) {
  JumpGame game;
  const auto pushed = [&](float x, std::uint16_t pad = 1) {
    return game.after(AxisEvent{PadAxis::left_x, pad, x}).value(turn);
  };
  EXPECT_EQ(pushed(1, 0), 0);
  EXPECT_EQ(pushed(0.25F), 0);
  EXPECT_NEAR(pushed(-0.625F), -0.5, 1e-4);
  EXPECT_EQ(pushed(7), 1);
  EXPECT_EQ(pushed(NAN), 0);
  EXPECT_EQ(game.after(down(Key::left), down(Key::a)).value(turn), -1);
  EXPECT_EQ(game.after(down(Key::right)).value(turn), 0);
}

TEST(Actions, AreReboundWhileRunningAndThePastStaysAsItWas) {
  const ScratchFolder folder;
  JumpGame game;
  game.sim.record(folder / "run.tw");
  game.after(down(Key::space), down(Key::right));
  game.bindings.bind(jump, {Key::j});
  EXPECT_TRUE(game.after().released(jump));
  EXPECT_FALSE(game.after(up(Key::space), down(Key::space)).pressed(jump));
  EXPECT_TRUE(game.after(down(Key::j)).pressed(jump));
  game.after();
  game.sim.stop_recording();
  const std::uint64_t hash = game.sim.state_hash();

  game.bindings.bind(jump, {});
  game.sim.seek(0);
  game.sim.seek(5);
  EXPECT_EQ(game.sim.state_hash(), hash);
  JumpGame other(Key::k);
  other.sim.replay(folder / "run.tw");
  other.sim.step(5);
  EXPECT_EQ(other.sim.state_hash(), hash);
  EXPECT_FALSE(other.after().held(jump)) << "after the replay, its own keys count";
}

TEST(Actions, AreNeverLeftStuckByARewindOrALoad) {
  const ScratchFolder folder;
  JumpGame game;
  game.after(down(Key::space));
  game.sim.save(folder / "held.tw");
  game.after(up(Key::space));
  game.sim.seek(1);
  EXPECT_FALSE(game.after(MouseEvent{{1, 1}}).held(jump));
  game.after(down(Key::right));
  game.sim.load(folder / "held.tw");
  EXPECT_TRUE(game.sim.resource<Actions>().held(jump));
  EXPECT_TRUE(game.after().held(turn) && !game.after().held(jump));
}

TEST(Bindings, RefuseWhatIsOutOfRangeAndKeepWhatTheyHad) {
  Bindings bindings;
  bindings.bind(jump, {Key::space});
  EXPECT_THAT([&] { bindings.bind(jump, {{PadAxis::left_x, 1, 1}}); }, fails_with("'jump'", "dead zone of 1"));
  EXPECT_THAT([&] { bindings.bind(jump, {{Key::a, NAN}}); }, fails_with("'jump'", "scale"));
  EXPECT_THAT([&] { bindings.bind(jump, {Button(PadButton::a, 8)}); }, fails_with("'jump'", "0 to 7"));
  EXPECT_THAT([&] { bindings.bind(Action(""), {}); }, fails_with("1 to 56 bytes"));
  EXPECT_THAT(bindings.of(jump), testing::ElementsAre(Binding(Key::space)));
  for (std::size_t i = 1; i < Bindings::max_actions; ++i) bindings.bind(Action(std::to_string(i)), {});
  EXPECT_THAT([&] { bindings.bind(turn, {}); }, fails_with("256"));
}

TEST(Bindings, HaveNamesForAMenu) {
  const std::vector<std::pair<Binding, std::string>> cases{{Key::space, "Space"},
                                                           {Key::grave, "`"},
                                                           {Key::end, "End"},
                                                           {Key::pause, "Pause"},
                                                           {Key::f12, "F12"},
                                                           {Key::keypad_9, "Keypad 9"},
                                                           {Key::keypad_equal, "Keypad ="},
                                                           {Key::menu, "Menu"},
                                                           {Key{161}, "Key 161"},
                                                           {MouseButton::forward, "Mouse Forward"},
                                                           {Button(PadButton::left, 1), "Pad 2 Left"},
                                                           {{PadAxis::right_y, -1}, "Pad Right Stick Up"},
                                                           {PadAxis::right_trigger, "Pad Right Trigger"}};
  for (const auto& [binding, name] : cases) EXPECT_EQ(name_of(binding), name);
}

}  // namespace
}  // namespace tw::test
