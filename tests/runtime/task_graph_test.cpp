#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <thread>

#include <tickwork/runtime.hpp>

#include "support/errors.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

RC_GTEST_PROP(TaskGraph, EachTaskRunsOnceAfterItsPredecessors, ()) {
  constexpr std::size_t tasks = 12;
  const auto task = rc::gen::inRange<std::size_t>(0, tasks);
  const auto pairs = *rc::gen::container<std::vector<std::pair<std::size_t, std::size_t>>>(rc::gen::pair(task, task));
  Jobs jobs({.threads = *rc::gen::element(1, 4), .inline_below = {}});

  std::array<int, tasks> runs{};  // Plain, so that ThreadSanitizer checks the edges too.
  std::array<std::vector<std::size_t>, tasks> predecessors;
  std::atomic<int> too_early = 0;
  TaskGraph graph;
  for (std::size_t i = 0; i < tasks; ++i) {
    graph.add("task", [&, i] {
      ++runs[i];
      for (const std::size_t earlier : predecessors[i]) too_early += runs[earlier] == runs[i] ? 0 : 1;
    });
  }
  for (const auto& [a, b] : pairs) {
    if (a <= b) continue;  // Edges run against the order of adding, which alone would satisfy them.
    graph.order(a, b);
    predecessors[b].push_back(a);
  }
  for (int run = 0; run < 3; ++run) graph.run(jobs);
  RC_ASSERT(too_early == 0);
  RC_ASSERT(std::ranges::count(runs, 3) == std::ssize(runs));
}

TEST(TaskGraph, UnorderedTasksRunSideBySide) {
  Jobs jobs({.threads = 2, .inline_below = {}});
  Meeting both(2);
  TaskGraph graph;
  for (const char* name : {"a", "b"}) graph.add(name, [&] { both.attend(); });
  EXPECT_TRUE(both.happens_in([&] { graph.run(jobs); }));
  EXPECT_EQ(jobs.threads_used(), 2);
}

TEST(TaskGraph, ATinyGraphStaysOnTheCallingThread) {
  Jobs jobs({.threads = 4, .inline_below = std::chrono::hours(1)});
  std::vector<std::thread::id> ran_on(1000);
  TaskGraph graph;
  graph.add("loop",
            [&] { jobs.parallel_for(ran_on.size(), [&](std::size_t i) { ran_on[i] = std::this_thread::get_id(); }); });
  graph.run(jobs);  // The first run learns the cost.
  graph.run(jobs);
  EXPECT_THAT(ran_on, testing::Each(std::this_thread::get_id()));
}

TEST(TaskGraph, RunsAgainAfterAnExceptionAndOnAnotherTeam) {
  Jobs jobs({.threads = 3, .inline_below = {}});
  bool broken = true;
  int later_runs = 0;
  TaskGraph graph;
  const auto first = graph.add("first", [&] {
    if (broken) throw Error("broken");
  });
  graph.order(first, graph.add("later", [&] { ++later_runs; }));
  EXPECT_THAT([&] { graph.run(jobs); }, fails_with("broken"));
  EXPECT_EQ(later_runs, 0);
  broken = false;
  graph.run(jobs);
  jobs.set_threads(2);
  graph.run(jobs);
  EXPECT_EQ(later_runs, 2);
}

TEST(TaskGraph, RefusesACycleByName) {
  TaskGraph graph;
  for (const char* name : {"a", "b", "c"}) graph.add(name, [] {});
  graph.order(0, 1);
  graph.order(1, 2);
  EXPECT_THAT([&] { graph.order(2, 0); }, fails_with("'a' -> 'b' -> 'c' -> 'a'"));
  EXPECT_THAT([&] { graph.order(1, 1); }, fails_with("'b' -> 'b'"));
  EXPECT_THAT([&] { graph.order(0, 3); }, fails_with("no task 3"));
}

TEST(TaskGraph, NamesStayTextInDot) {
  TaskGraph graph;
  const auto first = graph.add(R"(say "hi" \N &lt;)", [] {});
  graph.order(first, graph.add("b", [] {}), "two\nlines");
  EXPECT_THAT(graph.to_dot(), testing::HasSubstr(R"(t0 [label="say \"hi\" \\N &amp;lt;"];)"));
  EXPECT_THAT(graph.to_dot(), testing::HasSubstr(R"(t0 -> t1 [label="two\nlines"];)"));
}

}  // namespace
}  // namespace tw::test
