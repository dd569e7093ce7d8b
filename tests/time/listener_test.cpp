// Notices that are heard apart from the display, and the playhead that says when.
#include <thread>

#include "sim/fixtures.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

struct Chime {
  String note;
};

/// Sends each chime that is posted on as a notice. A tick lasts 10 ms.
struct ChimeGame {
  ChimeGame() {
    sim.add_system("ring", [](Events<Chime> chimes, Commands commands) {
      for (const Chime& chime : chimes) commands.notify(chime);
    });
  }

  void ring(const char* note) {
    sim.post(Chime{note});
    sim.step();
  }

  void correct(std::int64_t tick, const char* note) {
    const std::int64_t present = sim.moment().tick;
    MessageList input;
    input.push_back(Message::of(Chime{note}));
    sim.correct_input(tick, input);
    sim.seek(present);
  }

  /// As "+c@10 " for the note c at 10 ms, and with a minus for its withdrawal.
  std::string heard_by(Duration until) {
    std::string heard;
    listener.drain(until, [&](const NoticeEvent& event) {
      heard += (event.withdrawn ? "-" : "+") + event.message.as<Chime>().value_or(Chime{}).note.str() + "@" +
               std::to_string(event.time / 1ms) + " ";
    });
    return heard;
  }

  Simulation sim{{.tick_rate = 100, .threads = 1, .history = true}};
  NoticeListener listener{sim};
};

TEST(NoticeListener, HoldsEachNoticeUntilItsGameTimeAndTakesNoneFromAnyoneElse) {
  ChimeGame game;
  game.ring("c");
  NoticeListener late(game.sim);
  game.sim.set_tick_rate(20);
  game.ring("d");
  EXPECT_EQ(game.heard_by(9ms), "");
  EXPECT_EQ(game.heard_by(59ms), "+c@10 ");
  EXPECT_EQ(game.heard_by(60ms), "+d@60 ");
  EXPECT_EQ(game.heard_by(1h), "");

  std::vector<Duration> others;
  const auto note = [&](const NoticeEvent& event) { others.push_back(event.time); };
  game.sim.notices().drain_events(2, note);
  late.drain(1h, note);
  EXPECT_THAT(others, testing::ElementsAre(10ms, 60ms, 60ms));
}

TEST(NoticeListener, NeverHearsWhatARollbackTakesBackInTime) {
  ChimeGame game;
  for (const char* note : {"c", "d", "e", "f"}) game.ring(note);
  EXPECT_EQ(game.heard_by(20ms), "+c@10 +d@20 ");
  game.correct(3, "g");
  game.correct(2, "a");
  EXPECT_EQ(game.heard_by(20ms), "-d@20 +a@20 ");
  game.sim.seek(1);
  game.ring("b");
  EXPECT_EQ(game.heard_by(1h), "-a@20 +b@20 ");
}

TEST(NoticeListener, HearsAtOnceWhatALoadLeavesBehind) {
  const ScratchFolder folder;
  ChimeGame game;
  game.sim.save(folder / "start.tw");
  game.sim.step(99);
  game.ring("c");
  game.sim.load(folder / "start.tw");
  game.ring("d");
  EXPECT_EQ(game.heard_by(0ms), "+c@1000 ");
}

TEST(NoticeListener, ThatIsNeverDrainedCountsWhatDoesNotFitAndMayOutliveItsTicker) {
  std::optional<FakeTicker> ticker(std::in_place);
  NoticeListener listener(*ticker);
  for (int i = 0; i < 100; ++i) ticker->notices().push(0, Message::of(std::array<char, 60'000>{}));
  ticker.reset();
  std::uint64_t heard = 0;
  listener.drain({}, [&](const NoticeEvent&) { ++heard; });
  EXPECT_EQ(heard, 70);
  EXPECT_EQ(listener.dropped(), 30);
}

TEST(NoticeListener, KeepsTimeWhileAFrameIsBlocked) {
  FakeClock clock(3);
  FakeTicker ticker(100);
  ticker.on_tick = [&](std::int64_t tick, const MessageList&) {
    ticker.notices().push({tick, tick * 10ms}, Message::of(tick));
  };
  FakePresenter presenter;
  presenter.on_show = [&, first = true]() mutable {
    if (std::exchange(first, false)) clock.block_for(2s);
  };
  NoticeListener listener(ticker);
  Loop loop(ticker, presenter, {.clock = &clock});
  std::vector<Duration> delays;
  const std::jthread sound([&, start = clock.now()] {
    for (; clock.now() - start < 1s; clock.block_for(1ms))
      listener.drain(loop.playhead().time,
                     [&](const NoticeEvent& event) { delays.push_back(clock.now() - start - event.time); });
    loop.stop();
    clock.leap(2s);
  });
  EXPECT_LE(loop.run().frames, 1);
  EXPECT_THAT(delays, testing::AllOf(testing::SizeIs(testing::Ge(97)),
                                     testing::Each(testing::AllOf(testing::Ge(10ms), testing::Le(23ms)))));
}

TEST(Playhead, IsWhereTheFramesAreThroughPauseScaleAndSeeks) {
  for (const LoopStyle style : {LoopStyle::single, LoopStyle::locked}) {
    ChimeGame game;
    FakeClock clock(1);
    FakePresenter presenter;
    Loop* loop = nullptr;
    std::vector<Shown> log;
    std::vector<Playhead> heads;
    const auto steer = [&, note = log_to(log)](const Frame& frame) {
      note(frame);
      heads.push_back(loop->playhead());
      if (frame.number == 20 || frame.number == 30) loop->set_paused(frame.number == 20);
      if (frame.number == 40 || frame.number == 60) loop->set_time_scale(frame.number == 40 ? 2 : -1);
      if (frame.number == 50) loop->seek(30);
    };
    Loop running(game.sim, presenter,
                 {.style = style, .frame_rate = 100, .duration = 700ms, .on_frame = steer, .clock = &clock});
    loop = &running;
    EXPECT_THAT(running.playhead(), testing::FieldsAre(0ms, 0, 0));
    running.run();
    for (std::size_t i = 0; i < log.size(); ++i) EXPECT_NEAR(to_seconds(heads[i].time), log[i].time, 0.009) << i;
    for (const auto& [frame, speed, jumps] : {std::tuple{15, 1, 0}, {25, 0, 0}, {45, 2, 0}, {55, 2, 1}, {65, -1, 2}})
      EXPECT_THAT(heads.at(frame), testing::FieldsAre(testing::_, speed, jumps)) << frame;
    EXPECT_EQ(running.playhead().speed, 0);
  }
}

TEST(Playhead, NeverGoesBackAsTheTickRateFallsAndRestsAtTheStartOfHistory) {
  FakeClock clock(1);
  FakeTicker ticker;
  FakePresenter presenter;
  Loop* loop = nullptr;
  std::vector<Playhead> heads;
  const auto steer = [&](const Frame& frame) {
    heads.push_back(loop->playhead());
    if (frame.number == 20) loop->set_tick_rate(10);
    if (frame.number == 80) loop->set_time_scale(-1);
  };
  Loop running(ticker, presenter,
               {.style = LoopStyle::single, .frame_rate = 100, .duration = 1s, .on_frame = steer, .clock = &clock});
  loop = &running;
  running.run();
  EXPECT_TRUE(std::ranges::is_sorted(std::span(heads).first(80), {}, &Playhead::time));
  EXPECT_EQ(heads.back().speed, 0);
}

}  // namespace
}  // namespace tw::test
