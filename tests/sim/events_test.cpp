#include <thread>

#include "sim/fixtures.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

TEST(Events, EachReaderSeesEachEventOnceAndInOrder) {
  Simulation sim(on_threads(4));
  spawn_numbered(sim, 3000);
  const auto reader = [](int& next) {
    return [&next](Events<Armour> events) {
      for (const Armour& event : events) next += event.points == next ? 1 : 1'000'000;
    };
  };
  int earlier = 0;
  int later = 0;
  int rare = 0;
  sim.add_system("earlier", reader(earlier));
  sim.add_system(
      "send", [](Health& health, Send<Armour> out) { out.send({std::exchange(health.points, health.points + 3000)}); });
  sim.add_system("later", reader(later));
  sim.add_system("rare", reader(rare), {.every = 3});
  sim.step(4);
  EXPECT_EQ(earlier, 3 * 3000);
  EXPECT_EQ(later, 4 * 3000);
  EXPECT_EQ(rare, 3 * 3000);
}

TEST(Events, EmptyOnesAreCountedAndAFalseConditionDropsThem) {
  Simulation sim;
  std::vector<std::size_t> counts;
  sim.add_system("send", [](Send<Enemy> out) { out.send({}); });
  sim.add_system("count", [&](Events<Enemy> events) { counts.push_back(events.size()); },
                 {.when = [](const Tick& tick) { return tick.number != 2; }});
  sim.post(Enemy{});
  sim.step(3);
  EXPECT_THAT(counts, testing::ElementsAre(2, 1));
}

TEST(Events, CommandsFromOtherThreadsArriveOnceAndInOrder) {
  constexpr int each = 2000;
  Simulation sim;
  std::array<int, 2> next{};
  sim.add_system("receive", [&](Events<std::array<int, 2>> posted, Commands commands) {
    for (const auto [sender, number] : posted) EXPECT_EQ(number, next[sender]++);
    if (next[0] + next[1] >= 2 * each) commands.stop();
  });
  const auto send = [&](int sender) {
    for (int number = 0; number < each; ++number) sim.post(std::array{sender, number});
  };
  const std::array senders{std::jthread(send, 0), std::jthread(send, 1)};
  run(sim, {.unpaced = true});
  EXPECT_THAT(next, testing::Each(each));
}

TEST(Input, HeldPressedAndReleased) {
  Simulation sim;
  std::string log;
  sim.add_system("watch", [&](const Input& input) {
    log += std::string(input.pressed(Key::w) ? "P" : "") + (input.held(Key::w) ? "H" : "") +
           (input.released(Key::w) ? "R" : "") + ".";
  });
  sim.post(ButtonEvent{Key::w, true});
  sim.step(2);
  sim.post(ButtonEvent{Key::w, false});
  sim.step(2);
  sim.post(ButtonEvent{Key::w, true});
  sim.post(ButtonEvent{Key::w, false});
  sim.step();
  EXPECT_EQ(log, "PH.H.R..PR.");
}

TEST(Input, MouseWheelPadsAndText) {
  Simulation sim;
  std::u32string text;
  sim.add_system("type", [&](Events<TextEvent> typed) {
    for (const TextEvent& event : typed) text += event.character;
  });
  sim.post(MouseEvent{{10, 20}, {1, 2}});
  sim.post(TextEvent{U'é'});
  sim.post(MouseEvent{{13, 24}, {3, 4}});
  sim.post(WheelEvent{{0, 2}});
  sim.post(AxisEvent{PadAxis::right_x, 1, 0.5F});
  sim.post(AxisEvent{PadAxis::right_x, 999, 1});
  sim.post(ButtonEvent{{PadButton::a, 1}, true});
  sim.step();
  const Input& input = sim.resource<Input>();
  EXPECT_EQ(input.motion(), glm::vec2(4, 6));
  EXPECT_EQ(input.wheel(), glm::vec2(0, 2));
  sim.step();
  EXPECT_EQ(input.motion() + input.wheel(), glm::vec2(0, 0));
  EXPECT_EQ(input.cursor(), glm::vec2(13, 24));
  EXPECT_EQ(input.axis(PadAxis::right_x, 1), 0.5F);
  EXPECT_EQ(input.axis(PadButton::a, {PadButton::a, 1}), 1);
  EXPECT_EQ(text, U"é");
}

TEST(Input, AThousandTapsOfTwoMillisecondsAreAllSeenAtAnyFrameRate) {
  for (const double frame_rate : {30.0, 144.0, 1000.0}) {
    Simulation sim;
    int presses = 0;
    int releases = 0;
    sim.add_system("count", [&](const Input& input, Commands commands) {
      presses += input.press_count(Key::space);
      releases += input.release_count(Key::space);
      if (input.pressed(Key::escape)) commands.stop();
    });
    FakeClock clock(3);
    FakePresenter presenter;
    Alarm woken;
    int edges = 0;
    presenter.on_wake = [&] { clock.ring(woken); };
    presenter.on_poll = [&] {
      sim.post(edges < 2000 ? ButtonEvent{Key::space, edges % 2 == 0} : ButtonEvent{Key::escape, true});
      ++edges;
      clock.sleep_until(clock.now() + 2ms, woken);
    };
    run(sim, presenter, {.frame_rate = frame_rate, .clock = &clock});
    EXPECT_EQ(presses, 1000);
    EXPECT_EQ(releases, 1000);
    EXPECT_NEAR(static_cast<double>(sim.moment().tick), 240, 1);
  }
}

TEST(Events, SendersRunSideBySideAndAreStillHeardInTheirOrder) {
  Simulation sim(on_threads(2));
  Meeting both(2);
  std::vector<int> heard;
  sim.add_system("first", [&both](Send<Armour> out) { both.attend(), out.send({1}); });
  sim.add_system("listen", [&heard](Events<Armour> events) {
    heard.clear();
    for (const Armour& event : events) heard.push_back(event.points);
  });
  sim.add_system("second", [&both](Send<Armour> out) { out.send({2}), both.attend(); });
  sim.add_system("third", [](Send<Armour> out) { out.send({3}); });
  sim.step();
  EXPECT_TRUE(both.happens_in([&] { sim.step(); }));
  EXPECT_EQ(heard, (std::vector{2, 3, 1}));
}

}  // namespace
}  // namespace tw::test
