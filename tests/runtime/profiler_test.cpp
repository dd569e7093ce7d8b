#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <latch>
#include <nlohmann/json.hpp>
#include <thread>

#include <tickwork/runtime.hpp>

#include "jobs/critical_path.hpp"
#include "profiler/statistics.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;
using detail::ZoneKind;
using detail::ZoneRecord;
using testing::ContainsRegex;

TEST(Profiler, SumsSelfTimeOverThreadsAndLeavesWaitingOut) {
  detail::ZoneStatistics statistics;
  for (const ZoneRecord& zone : {ZoneRecord{"move", "main", 2ms, 6ms, 0, 0, 3, ZoneKind::part},
                                 {"join", "main", 2ms, 8ms, 0, 0, 2, ZoneKind::wait},
                                 {"move", "main", 1ms, 9ms, 0, 0, 1},
                                 {"tick", "main", 0ms, 10ms, 1, 0, 0, ZoneKind::tick},
                                 {"move", "tw worker", 3ms, 8ms, 0, 1, 0, ZoneKind::part},
                                 {"frame", "drawer", 0ms, 30ms, 1, 2, 0, ZoneKind::frame}}) {
    statistics.add(zone);
  }
  const std::string table = statistics.table(100ms);
  EXPECT_THAT(table, testing::AnyOf(ContainsRegex("move +1 +8.00 +11.00 +25.6% +7"),
                                    ContainsRegex("move +1 +8.00 +11.00 +25.6% +8")));
  EXPECT_THAT(table, ContainsRegex("join +1 +6.00 +2.00 +- "));
  EXPECT_THAT(table, ContainsRegex("Simulating 25.0%.*Drawing 75.0%"));
  EXPECT_THAT(table, ContainsRegex("tw worker +5.00 +5.0% +50.0%"));
}

TEST(Profiler, RecordsNestedZonesOfEveryThreadOnlyWhileItLives) {
  const auto work = [] {
    TICKWORK_ZONE("outer");
    for (int i = 0; i < 3; ++i) TICKWORK_ZONE("inner");
  };
  work();
  Profiler profiler;
  for (int i = 0; i < 2; ++i) const std::array threads{std::jthread(work), std::jthread(work)};
  EXPECT_THAT(profiler.table(), ContainsRegex("outer +4 "));
  EXPECT_THAT(profiler.table(), ContainsRegex("inner +12 "));
}

TEST(Profiler, AReaderThatFallsBehindLosesOnlyTheOldestAndSeesNoneTorn) {
  constexpr std::int64_t zones = 3 * detail::ZoneReader::capacity;
  detail::ZoneReader reader;
  std::latch ring_is_overrun(1);
  std::jthread writer([&] {
    for (std::int64_t i = 1; i <= zones; ++i) {
      detail::Zone(i % 2 == 0 ? "even" : "odd").set_number(i);
      if (i == zones / 2) ring_is_overrun.count_down();
    }
  });
  ring_is_overrun.wait();
  std::int64_t last = 0;
  std::uint64_t whole = 0;
  while (last < zones) {
    reader.read([&](const ZoneRecord& zone) {
      whole += zone.number > std::exchange(last, zone.number) && (zone.name[0] == 'e') == (last % 2 == 0) ? 1 : 0;
    });
  }
  EXPECT_GT(reader.lost(), 0);
  EXPECT_EQ(whole + reader.lost(), zones);
}

TEST(Profiler, TheCriticalPathIsTheCostliestChain) {
  const std::vector<std::size_t> order{0, 1, 2, 3, 4};
  const std::vector<std::vector<std::size_t>> predecessors{{}, {0}, {0}, {1, 2}, {}};
  const std::vector<Duration> costs{1ms, 5ms, 2ms, 1ms, 6ms};
  EXPECT_THAT(detail::critical_path(order, predecessors, costs), testing::ElementsAre(0, 1, 3));

  TaskGraph graph;
  const auto second = graph.add("second", [] {});
  graph.order(graph.add("first", [] {}), second);
  for (const int threads : {1, 2}) {
    Jobs jobs({.threads = threads, .inline_below = {}});
    Profiler profiler;
    graph.run(jobs);
    EXPECT_THAT(profiler.table(), ContainsRegex("Critical path.*: first -> second\n"));
  }
}

TEST(Profiler, ATraceHasNamedThreadsAndAnArrowFromEachTickToItsFrames) {
  Profiler profiler;
  FakeClock clock(2);
  FakeTicker ticker(10);
  FakePresenter presenter;
  ticker.on_tick = [](std::int64_t, const MessageList&) { TICKWORK_ZONE("\"quoted\"\\\n\xff"); };
  run(ticker, presenter, {.frame_rate = 30, .ticks = 10, .clock = &clock});
  std::stringstream text;
  profiler.write_trace(text);

  std::map<int, std::string> threads;
  std::map<std::pair<int, double>, int> tick_at;
  std::map<int, int> arrow_from;
  int arrows = 0;
  const auto trace = nlohmann::json::parse(text);
  for (const auto& event : trace.at("traceEvents")) {
    const std::pair<int, double> place(event.at("tid"), event.at("ts"));
    if (event["ph"] == "M") threads[place.first] = event["args"]["name"];
    if (event["name"] == "tick" || event["name"] == "frame") tick_at[place] = event["args"]["tick"];
    if (event["ph"] == "s") arrow_from[event["id"]] = tick_at.at(place);
    if (event["ph"] != "f") continue;
    EXPECT_EQ(tick_at.at(place), arrow_from.at(event["id"]));
    EXPECT_EQ(threads[place.first], "tw render");
    ++arrows;
  }
  EXPECT_GT(arrows, 15);
  EXPECT_THAT(text.str(), testing::HasSubstr("\"\\\"quoted\\\"\\\\\\n\uFFFD\""));
}

TEST(Profiler, TheSerialShareIsTheWorkOutsideParallelLoopsAndFrames) {
  detail::ZoneStatistics statistics;
  for (const ZoneRecord& zone : {ZoneRecord{"inner", "main", 3ms, 5ms, 0, 0, 3},
                                 {"move", "main", 2ms, 6ms, 0, 0, 2, ZoneKind::part},
                                 {"join", "main", 2ms, 8ms, 0, 0, 1, ZoneKind::wait},
                                 {"tick", "main", 0ms, 9ms, 1, 0, 0, ZoneKind::tick},
                                 {"move", "tw worker", 3ms, 8ms, 0, 1, 0, ZoneKind::part},
                                 {"upload", "drawer", 0ms, 20ms, 1, 2, 1},
                                 {"frame", "drawer", 0ms, 30ms, 1, 2, 0, ZoneKind::frame}}) {
    statistics.add(zone);
  }
  EXPECT_DOUBLE_EQ(statistics.serial_share(), 3.0 / 12);
  EXPECT_THAT(statistics.table(100ms), ContainsRegex("Serial share 25.0%"));
}

}  // namespace
}  // namespace tw::test
