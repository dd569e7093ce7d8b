// Background jobs through saves, and those that answer in a fixed tick.
#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

struct JobOrder {
  int value;
};
struct Report {
  List<std::int64_t> values;
};
struct Replies {
  List<std::int64_t> ticks_and_values;
};

class JobsInTime : public testing::Test {
 protected:
  /// Each `JobOrder` starts a job, which is due `delay` ticks later unless that is zero. A job with a negative value
  /// runs until it is told to stop.
  std::unique_ptr<Simulation> make(int delay, SimulationOptions options = {}) {
    options.app = "jobs";
    options.on_warning = [this](std::string_view text) { warning = text; };
    auto sim = std::make_unique<Simulation>(options);
    sim->add_resource(Replies{});
    sim->add_system("ask", [this, delay](const Tick& tick, Events<JobOrder> asks, Commands commands) {
      for (const JobOrder ask : asks) {
        const auto job = [this, ask](const std::stop_token& stop) { return work(ask.value, stop); };
        delay == 0 ? commands.start(job) : commands.start_due(tick.number + delay, job);
      }
    });
    sim->add_system("hear", [](const Tick& tick, Events<Report> replies, Res<Replies> all) {
      for (const Report& reply : replies) all->ticks_and_values.push_back(tick.number * 100 + reply.values[0]);
    });
    return sim;
  }

  Report work(int value, const std::stop_token& stop) {
    ++starts;
    if (value == 13) throw std::runtime_error("unlucky");
    if (value < 0 && eventually([&] { return stop.stop_requested(); }, std::chrono::milliseconds(1))) ++stops;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return {{value == 99 ? starts.load() : value}};
  }

  static const List<std::int64_t>& replies(Simulation& sim) { return sim.resource<Replies>().ticks_and_values; }

  std::atomic<int> starts = 0;
  std::atomic<int> stops = 0;
  std::string warning;
  ScratchFolder folder;
  std::filesystem::path file = folder / "jobs.tw";
};

TEST_F(JobsInTime, ADueJobAnswersInItsTickAndRunsOnceThroughSeeksAndRollbacks) {
  const auto sim = make(5, {.history = true});
  sim->step(2);
  sim->post(JobOrder{1});
  sim->post(JobOrder{2});
  sim->step(2);
  for (int i = 0; i < 4; ++i) {
    MessageList input;
    input.push_back(Message::of(WheelEvent{{0, i}}));
    const std::int64_t present = sim->moment().tick;
    sim->correct_input(2, input);
    sim->seek(present);
    sim->step();
  }
  sim->seek(1);
  sim->step(7);
  EXPECT_THAT(replies(*sim), testing::ElementsAre(801, 802));
  EXPECT_EQ(starts, 2);
}

TEST_F(JobsInTime, ADueJobThatIsWithdrawnIsToldToStop) {
  const auto sim = make(5, {.history = true});
  sim->post(JobOrder{-1});
  sim->step(2);
  ASSERT_TRUE(eventually([this] { return starts == 1; }));
  sim->correct_input(1, {});
  sim->step(9);
  EXPECT_TRUE(eventually([this] { return stops == 1; }));
  EXPECT_TRUE(replies(*sim).empty());
}

TEST_F(JobsInTime, ADueJobSurvivesASaveAndARecording) {
  const auto sim = make(5);
  sim->post(JobOrder{1});
  sim->step(2);
  sim->save(file);
  const std::uint64_t saved = sim->state_hash();
  sim->record(folder / "recording");
  sim->post(JobOrder{2});
  sim->step(8);
  sim->stop_recording();

  const auto other = make(5);
  other->load(file);
  EXPECT_EQ(other->state_hash(), saved);
  other->step(8);
  EXPECT_THAT(replies(*other), testing::ElementsAre(601));
  other->replay(folder / "recording");
  other->step(8);
  EXPECT_THAT(replies(*other), testing::ElementsAre(601, 802));
}

TEST_F(JobsInTime, ADueJobThatIsWrongIsNamed) {
  const auto fails = [this](int delay, int value, bool checked) {
    return [=, this] {
      const auto sim = make(delay, {.check_repeatability = checked});
      sim->post(JobOrder{value});
      sim->step(4);
    };
  };
  EXPECT_THAT(fails(2, 13, false), fails_with("system 'ask'", "due in tick 3", "unlucky"));
  EXPECT_THAT(fails(-1, 1, false), fails_with("system 'ask'", "cannot be due in tick 0"));
  EXPECT_THAT(fails(2, 99, true), fails_with("'ask' starts a job that is not repeatable"));
}

TEST_F(JobsInTime, AnyOtherJobAnswersOnceAfterALoad) {
  const auto sim = make(0, {.history = true, .save_job_timeout = Duration::max()});
  const auto other = make(0);
  const auto expect_one_answer = [&] {
    sim->save(file);
    other->load(file);
    other->step(3);
    EXPECT_THAT(replies(*other), testing::ElementsAre(201));
  };
  sim->post(JobOrder{1});
  sim->step();
  expect_one_answer();

  sim->post(JobOrder{2});
  ASSERT_TRUE(eventually([&] { return sim->step(), replies(*sim).size() == 2; }, std::chrono::milliseconds(1)));
  sim->seek(1);  // One result now lies in the future, and the other belongs to a request in the future.
  expect_one_answer();
}

TEST_F(JobsInTime, OneThatASaveCannotWaitForIsReported) {
  const auto sim = make(0, {.save_job_timeout = {}});
  sim->post(JobOrder{-1});
  sim->step();
  sim->save(file);
  EXPECT_THAT(std::exchange(warning, {}), testing::HasSubstr("take tw::Events<tw::Unanswered<tw::test::Report>>"));
  EXPECT_THAT(make(0)->load(file, {}).dropped, testing::ElementsAre("tw::Unanswered<tw::test::Report>"));
  EXPECT_THAT(std::exchange(warning, {}), testing::HasSubstr("does not answer after a load"));

  const auto listener = make(0, {.save_job_timeout = Duration::max()});
  std::size_t lost = 0;
  listener->add_system("listen", [&lost](Events<Unanswered<Report>> events) { lost += events.size(); },
                       {.serial = true});
  listener->post(JobOrder{-1});
  listener->step();
  listener->save(file);
  listener->load(file);
  listener->step(3);
  EXPECT_EQ(lost, 1);
  EXPECT_EQ(warning, "");
}

}  // namespace
}  // namespace tw::test
