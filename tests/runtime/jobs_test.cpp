#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <bit>
#include <random>
#include <thread>

#include <tickwork/runtime.hpp>
#include <tickwork/runtime/detail/scoped_value.hpp>

#include "support/errors.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

TEST(Jobs, NestedLoopsVisitEachIndexOnce) {
  Jobs jobs({.threads = 4});
  std::vector<int> visits(std::size_t{100} * 100);
  jobs.parallel_for(100, [&](std::size_t i) { jobs.parallel_for(100, [&](std::size_t j) { ++visits[i * 100 + j]; }); });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST(Jobs, MoreThreadsThanCoresAllRun) {
  constexpr int threads = 8;
  Jobs jobs({.threads = threads});
  EXPECT_TRUE(on_every_thread(jobs, [] {}));
  EXPECT_EQ(jobs.threads_used(), threads);
}

TEST(Jobs, AJobThatWaitsForALoopOrAGraphRunsNoOtherMeanwhile) {
  static thread_local bool in_a_job = false;
  Jobs jobs({.threads = 8, .inline_below = {}});
  std::atomic<int> intruders = 0;
  const auto linger = [] {
    for (int i = 0; i < 3; ++i) std::this_thread::yield();
  };
  const auto job = [&](std::size_t index) {
    intruders += in_a_job ? 1 : 0;
    const detail::ScopedValue inside(in_a_job, true);
    TaskGraph nested;
    for (int i = 0; i < 4; ++i) nested.add("nested", linger);
    index % 2 == 0 ? nested.run(jobs) : jobs.parallel_for(16, [&](std::size_t) { linger(); });
  };
  TaskGraph graph;
  for (std::size_t i = 0; i < 300; ++i) graph.add("outer", [&, i] { job(i); });
  for (int round = 0; round < 10; ++round) {
    ASSERT_TRUE(on_every_thread(jobs, [] {}));
    graph.run(jobs);
    jobs.parallel_for(300, job);
  }
  EXPECT_EQ(intruders, 0);
}

TEST(Jobs, OneThreadIsTheCaller) {
  Jobs jobs({.threads = 1});
  const auto caller = std::this_thread::get_id();
  jobs.parallel_for(1000, [&](std::size_t) { EXPECT_EQ(std::this_thread::get_id(), caller); });
  EXPECT_EQ(jobs.threads_used(), 1);
}

TEST(Jobs, SumOfAMillionFloatsHasTheSameBitsOnAnyThreadCount) {
  std::vector<float> values(1'000'000);
  std::mt19937 random(1);
  for (float& value : values) value = std::uniform_real_distribution<float>(0, 2)(random);
  const auto sum_on = [&](int threads) {
    return Jobs({.threads = threads})
        .reduce(values.size(), 0.0F, [&](std::size_t i) { return values[i]; }, std::plus{});
  };
  EXPECT_NEAR(sum_on(1), 1e6, 2e3);
  for (const int threads : {2, 8}) EXPECT_EQ(std::bit_cast<int>(sum_on(threads)), std::bit_cast<int>(sum_on(1)));
}

RC_GTEST_PROP(Jobs, ReduceKeepsTheOrder, (const std::vector<std::string>& words)) {
  std::string expected;
  for (const std::string& word : words) expected += word;
  Jobs jobs({.threads = 3});
  RC_ASSERT(jobs.reduce(words.size(), std::string(), [&](std::size_t i) { return words[i]; }, std::plus{}) == expected);
}

TEST(Jobs, AnExceptionReachesTheCaller) {
  Jobs jobs({.threads = 4});
  const auto throw_once = [](std::size_t i) {
    if (i == 500) throw Error("job 500");
  };
  EXPECT_THAT([&] { jobs.parallel_for(1000, throw_once); }, fails_with("job 500"));
}

TEST(Jobs, OfSeveralExceptionsThatOfTheLowestItemWins) {
  Jobs jobs({.threads = 4});
  const auto throw_often = [](std::size_t i) {
    if (i < 499) std::this_thread::yield();
    if (i >= 499) throw Error("job " + std::to_string(i));
  };
  for (int round = 0; round < 5; ++round) {
    const auto run = [&] {
      try {
        jobs.parallel_for(1000, throw_often);
      } catch (const Error& error) {
        return std::string(error.what());
      }
      return std::string();
    };
    EXPECT_EQ(run(), "job 499");
  }
}

TEST(Jobs, RefusesAThreadCountOutOfRange) {
  EXPECT_THAT([] { Jobs({.threads = -1}); }, fails_with("-1 threads"));
  EXPECT_THAT([] { Jobs({.threads = 1025}); }, fails_with("1024"));
}

}  // namespace
}  // namespace tw::test
