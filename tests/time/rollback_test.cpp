// What leaves a simulation, as ticks are corrected, dropped and run again.

#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Ask {
  int value;
};
struct Reply {
  int value;
};

MessageList asks(std::initializer_list<int> values) {
  MessageList list;
  for (const int value : values) list.push_back(Message::of(Ask{value}));
  return list;
}

/// Each `Ask` gives a notice and a job, whose replies are summed.
class Rollback : public testing::Test {
 protected:
  Rollback() {
    sim.add_system("ask", [this](Events<Ask> asked, Events<Reply> replies, Res<Health> total, Commands commands) {
      for (const Reply& reply : replies) total->points += reply.value;
      for (const Ask& ask : asked) {
        commands.notify(ask);
        start(commands, ask.value);
      }
    });
  }

  /// The notices since the last call, as "tick:value", with a minus for one that is withdrawn.
  std::vector<std::string> heard() {
    std::vector<std::string> events;
    sim.notices().drain_events(sim.moment().tick, [&](const NoticeEvent& event) {
      events.push_back((event.withdrawn ? "-" : "") + std::to_string(event.tick) + ":" +
                       std::to_string(event.message.as<Ask>().value_or(Ask{}).value));
    });
    return events;
  }

  bool sum_comes_to(int expected) {
    return eventually([&] {
      sim.step();
      return sum.points == expected;
    });
  }

  void correct(std::int64_t tick, const MessageList& input) {
    const std::int64_t present = sim.moment().tick;
    sim.correct_input(tick, input);
    sim.seek(present);
  }

  Reply work(int value) {
    ++jobs_run;
    return {value};
  }

  std::function<void(const Commands&, int)> start = [this](const Commands& commands, int value) {
    commands.start([this, value] { return work(value); });
  };
  std::atomic<int> jobs_run = 0;
  std::atomic<int> jobs_stopped = 0;
  std::atomic<bool> over = false;
  ScratchFolder folder;
  Simulation sim{{.history = true}};
  Health& sum = sim.add_resource(Health{});
};

TEST_F(Rollback, NewEffectsHappenOnceAndUnchangedOnesAreNotRepeated) {
  sim.post(Ask{1});
  ASSERT_TRUE(sum_comes_to(1));
  EXPECT_THAT(heard(), ElementsAre("1:1"));

  correct(1, asks({10, 1}));
  EXPECT_THAT(heard(), ElementsAre("1:10"));
  ASSERT_TRUE(sum_comes_to(11));
  const std::int64_t present = sim.moment().tick;
  sim.seek(0);
  sim.seek(present);
  EXPECT_THAT(heard(), IsEmpty());
  EXPECT_EQ(jobs_run, 2);
}

TEST_F(Rollback, WhatNoLongerHappensIsWithdrawnWithItsResult) {
  sim.post(Ask{1});
  sim.post(Ask{10});
  ASSERT_TRUE(sum_comes_to(11));
  heard();
  correct(1, asks({10}));
  EXPECT_EQ(sum.points, 10);
  EXPECT_THAT(heard(), ElementsAre("-1:1"));

  sim.seek(0);
  sim.post(Ask{100});
  ASSERT_TRUE(sum_comes_to(100));
  EXPECT_THAT(heard(), ElementsAre("-1:10", "1:100"));
}

TEST_F(Rollback, AResultStaysItsJobsWhateverItsTickIsCorrectedTo) {
  sim.post(Ask{1});
  ASSERT_TRUE(sum_comes_to(1));
  const std::int64_t answered = sim.moment().tick;
  MessageList more = sim.input_of(answered);
  more.push_back(Message::of(Enemy{}));
  for (const MessageList& input : {more, MessageList{}}) {
    correct(answered, input);
    EXPECT_EQ(sum.points, 1);
  }
  sim.seek(1);
  sim.post(Enemy{});
  sim.step();
  EXPECT_EQ(sum.points, 1);
}

TEST_F(Rollback, AJobThatCannotBeComparedStartsAfreshUnlessItHasAKey) {
  start = [this](const Commands& commands, int value) {
    const auto job = [this, values = std::vector{value}] { return work(values[0]); };
    value == 1 ? commands.start(job) : commands.start(Ask{value}, job);
  };
  sim.post(Ask{1});
  sim.post(Ask{10});
  ASSERT_TRUE(sum_comes_to(11));
  MessageList input = sim.input_of(1);
  input.push_back(Message::of(Enemy{}));
  correct(1, input);
  EXPECT_EQ(sum.points, 10);
  ASSERT_TRUE(sum_comes_to(11));
  EXPECT_EQ(jobs_run, 3);
}

TEST_F(Rollback, JobsThatAreGivenUpAreToldToStopAndHoldUpNoOthers) {
  start = [this](const Commands& commands, int value) {
    commands.start([this, value](const std::stop_token& stop) {
      const std::stop_callback count(stop, [this] { ++jobs_stopped; });
      const Reply reply = work(value);
      if (value == 0) over.wait(false);  // It keeps running even after it is told to stop.
      return reply;
    });
  };
  sim.save(folder / "start");
  const int slow_jobs = std::max(4, available_threads());
  for (int i = 0; i < slow_jobs; ++i) sim.post(Ask{0});
  sim.step();
  EXPECT_TRUE(eventually([&] { return jobs_run == slow_jobs; }));
  sim.load(folder / "start");
  EXPECT_EQ(jobs_stopped, slow_jobs);
  sim.post(Ask{1});
  EXPECT_TRUE(sum_comes_to(1));
  over = true;
  over.notify_all();
}

TEST_F(Rollback, AResultThatCameInATickThatFailedComesAgain) {
  bool fragile = true;
  sim.add_system("fragile", [&](Events<Reply> replies) {
    if (!replies.empty() && std::exchange(fragile, false)) throw Error("once");
  });
  sim.post(Ask{1});
  EXPECT_THAT([&] { sim.step(INT64_MAX); }, fails_with("once"));
  sim.seek(sim.moment().tick);
  sim.step();
  EXPECT_EQ(sum.points, 1);
}

TEST_F(Rollback, AFailedJobCostsNoPostedInput) {
  start = [](const Commands& commands, int) { commands.start([]() -> Reply { throw Error("lost"); }); };
  sim.post(Ask{1});
  int posted = 0;
  const auto post_and_step = [&] {
    for (;; sim.step()) posted += sim.post(Reply{1}) ? 1 : 0;
  };
  EXPECT_THAT(post_and_step, fails_with("lost"));
  sim.step();
  EXPECT_EQ(sum.points, posted);
}

}  // namespace
}  // namespace tw::test
