// The simulation's side of the overlay's inspector, and searches that go on in slices.
#include "inspector/debugger.hpp"
#include "inspector/open_window.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

using detail::InspectorQuestion;

TEST(Session, KeepsHistoryForAnAppThatHasNoneOnlyWhileItIsOpen) {
  Camp camp({.threads = 1});
  camp.sim.step(100);
  OpenWindow window;
  const auto& report = window.report;
  std::int64_t hit_at = 0;
  window.view.plots = {{camp.bo, "Health.points"}};
  window.run(camp.sim,
             {[&] { return report.tick > 110; }, then([&] { camp.sim.post(Blow{camp.bo, 30}); }),
              [&] { return report.tick > 180; },
              then([&] { window.commands = {InspectorQuestion{.field = window.view.plots[0]}}; }),
              [&] { return !report.answer.changes.empty() && report.tick == (hit_at = report.answer.changes[0].tick); },
              [&] { return window.loop->status().paused; }});
  EXPECT_THAT(to_string(report.answer.changes.at(0)), HasSubstr("system 'hit' changed camp::Health.points"));
  const FieldSeries& series = report.plots.at(0);
  EXPECT_GT(series.first_tick + std::ssize(series.values), 180);
  EXPECT_EQ(series.values.at(hit_at - series.first_tick - 1), 100);
  EXPECT_EQ(series.values.at(hit_at - series.first_tick), 70);
  EXPECT_EQ(camp.sim.history_bytes(), 0U);
  camp.sim.step(3);
  EXPECT_EQ(camp.sim.reach().oldest, hit_at + 3);
}

TEST(Session, PausesAtTheVeryTickOfABreakpointAndStepsThroughIt) {
  Camp camp;
  camp.hit(camp.ada, 90);
  OpenWindow window;
  const auto& report = window.report;
  window.view = {.entity = camp.ada, .breakpoints = {{{camp.ada, "Health.points"}, WatchTrigger::crosses, 77}}};
  window.run(
      camp.sim,
      {[&] { return !report.answer.changes.empty(); }, then([&] { window.view.step = {report.tick, 2}; }), then([] {})},
      {.time_scale = 8});
  EXPECT_EQ(camp.sim.get<Health>(camp.ada).points, 77);
  EXPECT_EQ(report.steps.at(2).system, "heal");
  EXPECT_TRUE(report.rows.components.at(0).parts.at(0).changed);
  EXPECT_FALSE(report.rows.components.at(1).changed);
}

TEST(Session, ShowsAnEditAtOnceWhilePausedInThePastAndTurnsMistakesIntoRemarks) {
  Camp camp;
  camp.sim.step(50);
  camp.sim.seek(10);
  OpenWindow window;
  const auto& report = window.report;
  const FieldPath points{camp.bo, "Health.points"};
  window.view.plots = {points};
  const auto plot_ends_with = [&](int ticks, double value) {
    return std::ssize(report.plots.at(0).values) == ticks + 1 && report.plots[0].values.back() == value;
  };
  window.run(
      camp.sim,
      {[&] { return plot_ends_with(50, 100); }, then([&] { window.commands = {detail::EditField{points, "many"}}; }),
       [&] { return report.answer.remark.find("it takes a number") != std::string::npos; },
       then([&] { window.commands = {detail::EditField{points, "7"}}; }), [&] { return plot_ends_with(11, 7); },
       then([&] { window.commands = {detail::UndoEdit{}}; }), [&] { return plot_ends_with(11, 100); }},
      {.paused = true});
}

TEST(Session, SaysWhyAWorldCannotHaveHistory) {
  Camp camp({.threads = 1});
  camp.sim.add_resource(std::map<int, int>{{1, 2}});
  OpenWindow window;
  window.view.entity = camp.ada;
  window.run(camp.sim, {[&] { return window.report.tick > 5; }});
  EXPECT_THAT(window.report.no_history_reason, HasSubstr("cannot cover the resource std::map"));
  EXPECT_EQ(window.report.rows.components.size(), 4U);
  EXPECT_EQ(window.report.rows.resources.size(), 3U);
}

TEST(Session, LeavesAReplayToGoOnFromWhereItWasRewoundTo) {
  const ScratchFolder folder;
  Camp recorded({.threads = 1});
  recorded.sim.record(folder / "run");
  recorded.sim.step(200);
  recorded.sim.stop_recording();

  Camp camp({.threads = 1});
  camp.sim.replay(folder / "run");
  OpenWindow window;
  window.run(camp.sim, {[&] { return window.report.tick > 60; }, then([&] { window.loop->step(-30); }),
                        [&] { return window.report.tick < 40; }});
  camp.sim.step(1000);
  EXPECT_EQ(camp.sim.state_hash(), recorded.sim.state_hash());
}

struct Outside {
  std::int64_t* runs;
};

void expect_no_tick_runs_twice(bool through_a_resource) {
  Camp camp({.threads = 1});
  std::int64_t runs = 0;
  if (through_a_resource) {
    camp.sim.add_resource(Outside{&runs});
    camp.sim.add_system("count", [](Res<Outside> outside) { ++*outside->runs; });
  } else {
    camp.sim.add_system("count", [&runs] { ++runs; }, {.serial = true});
  }
  OpenWindow window;
  window.run(camp.sim, {[&] { return window.report.tick > 30; }, then([&] {
                          window.view.systems = true;
                          window.commands = {InspectorQuestion{InspectorQuestion::Kind::first_nan}};
                        }),
                        [&] { return window.report.answer.question.has_value(); }});
  EXPECT_THAT(window.report.no_history_reason, HasSubstr("outside the world"));
  EXPECT_EQ(runs, camp.sim.moment().tick);
}

TEST(Session, AddsNoHistoryToAnAppWhoseSystemsReachOutsideTheWorld) {
  expect_no_tick_runs_twice(false);
  expect_no_tick_runs_twice(true);
}

detail::Debugger& debugger_of(Camp& camp) {
  return static_cast<detail::Debugger&>(*detail::publication_of(*camp.sim.publish())->inspector.lock());
}

detail::Store& store_of(Camp& camp) { return debugger_of(camp).engine().store(); }

/// Calls `advance` with a deadline that has passed, so that each slice is one tick, and `meanwhile` between two.
int count_slices(Camp& camp, auto& work, const std::function<void(int)>& meanwhile) {
  const detail::Debugger& debugger = debugger_of(camp);
  for (int slices = 1;; ++slices) {
    bool finished = false;
    detail::Resimulation::run(debugger.engine(), debugger.time(),
                              [&](detail::Resimulation& resimulation) { finished = work.advance(resimulation, {}); });
    if (finished) return slices;
    meanwhile(slices);
  }
}

TEST(Slices, FindTheSameWhileTheGameGoesOnSeeksAndLosesItsFuture) {
  Camp camp;
  camp.sim.step(24);
  camp.hit(camp.ada, 9);
  camp.sim.step(75);
  const FieldPath total{{}, "Score.total"};
  const auto play = [&](int slice) { slice % 7 == 0 ? camp.sim.seek(slice) : camp.sim.step(); };

  detail::Search last(store_of(camp), InspectorQuestion{.field = total});
  EXPECT_GE(count_slices(camp, last, play), 75);
  EXPECT_EQ(last.found().at(0).tick, 25);

  detail::Plot plot(store_of(camp), total);
  EXPECT_GE(count_slices(camp, plot, play), 75);
  EXPECT_EQ(plot.series().values, camp.inspector.series(total).values);

  detail::Search first(store_of(camp), FieldWatch{total});
  count_slices(camp, first, [&](int slice) {
    if (slice != 15) return;
    camp.sim.seek(10);
    camp.sim.resource<Score>().total = 1;
  });
  EXPECT_EQ(to_string(first.found().at(0)), "tick 10: the app, after the tick, changed camp::Score.total from 0 to 1");
}

}  // namespace
}  // namespace tw::test
