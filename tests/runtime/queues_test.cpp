#include <gtest/gtest.h>

#include "support/fake_clock.hpp"
#include "support/fakes.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

MessageList take_all(InputQueue& queue) {
  MessageList taken;
  queue.take(Duration::max(), taken);
  return taken;
}

TEST(InputQueue, AMessageWaitsForTheTickAfterItsStamp) {
  FakeClock clock(1);
  InputQueue queue;
  queue.stamp_with(&clock);
  const Duration start = clock.now();
  for (int i = 0; i < 3; ++i) {
    queue.post(i);
    clock.leap(10ms);
  }
  MessageList taken;
  queue.take(start + 15ms, taken);
  ASSERT_EQ(taken.size(), 2);
  EXPECT_EQ(taken[1].as<int>(), 1);
  EXPECT_EQ(take_all(queue)[0].as<int>(), 2);
  EXPECT_TRUE(take_all(queue).empty());
}

TEST(InputQueue, AHundredThousandMouseMovesTakeOnePlace) {
  InputQueue queue;
  queue.post(ButtonEvent{Key::w, true});
  for (int i = 1; i <= 100'000; ++i) queue.post(MouseEvent{{i, 0}, {1, 0}});
  queue.post(ButtonEvent{Key::w, false});
  const MessageList taken = take_all(queue);
  ASSERT_EQ(taken.size(), 3);
  EXPECT_EQ(taken[1].as<MouseEvent>().value_or(MouseEvent{}).motion.x, 100'000);
  EXPECT_EQ(taken[1].as<MouseEvent>().value_or(MouseEvent{}).position.x, 100'000);
}

TEST(InputQueue, AFullQueueRefusesAllButTheReleaseOfAHeldButton) {
  InputQueue queue;
  queue.post(ButtonEvent{Key::w, true});
  queue.post(ButtonEvent{Key::a, true});
  while (queue.post(0)) {
  }
  EXPECT_FALSE(queue.post(ButtonEvent{Key::s, true}));
  EXPECT_FALSE(queue.post(ButtonEvent{Key::s, false}));
  EXPECT_TRUE(queue.post(ButtonEvent{Key::w, false}));
  queue.release_all();
  const MessageList taken = take_all(queue);
  ASSERT_EQ(taken.size(), InputQueue::max_messages + 2);
  EXPECT_EQ(taken[taken.size() - 1].as<ButtonEvent>().value_or(ButtonEvent{}).button, Button(Key::a));
}

TEST(NoticeQueue, AFullQueueDropsAndCountsAndThenWrapsRound) {
  using Big = std::array<int, 1001>;
  NoticeQueue queue;
  int sent = 0;
  int received = 0;
  for (std::uint64_t round = 1; round <= 3; ++round) {
    for (Big big{}; queue.dropped() < round; ++sent) {
      big.fill(sent);
      queue.push(0, Message::of(big));
    }
    --sent;
    queue.drain(0, [&](Message notice) { EXPECT_EQ(notice.as<Big>().value_or(Big{}).back(), received++); });
    EXPECT_EQ(received, sent);
  }
  EXPECT_GT(received, 3000);
}

TEST(Loop, NoticesArriveOnceAndInOrderWithTheFrameThatShowsTheirTick) {
  for (const double frame_rate : {5.0, 240.0}) {
    FakeClock clock(2);
    FakeTicker ticker;
    ticker.on_tick = [&](std::int64_t tick, const MessageList&) { ticker.notices().push(tick, Message::of(tick)); };
    FakePresenter presenter;
    std::int64_t heard = 0;
    presenter.on_notice = [&](Message notice) { EXPECT_EQ(notice.as<std::int64_t>(), ++heard); };
    presenter.on_draw = [&](const Frame& frame) { EXPECT_EQ(heard, frame.snapshot->tick()); };
    run(ticker, presenter, {.frame_rate = frame_rate, .ticks = 200, .clock = &clock});
    EXPECT_EQ(heard, 200);
  }
}

TEST(Loop, TicksThatCatchUpEachGetTheirOwnInput) {
  FakeClock clock(1);
  FakeTicker ticker(100);
  std::vector<std::int64_t> received_at;
  ticker.on_tick = [&](std::int64_t tick, const MessageList& input) {
    received_at.insert(received_at.end(), input.size(), tick);
    if (tick != 1) return;
    for (int i = 0; i < 3; ++i) {  // The first tick hangs from 10 ms to 85 ms.
      clock.leap(25ms);
      ticker.input().post(i);
    }
  };
  run(ticker, {.ticks = 20, .clock = &clock});
  EXPECT_EQ(received_at, (std::vector<std::int64_t>{4, 6, 9}));
}

}  // namespace
}  // namespace tw::test
