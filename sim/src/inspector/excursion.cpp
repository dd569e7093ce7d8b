#include "inspector/excursion.hpp"

#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

namespace tw::detail {

void Excursion::make(Engine& engine, const Timekeeper& time, FunctionRef<void(Excursion&)> travel) {
  engine.require_between_ticks("a question about the past");
  TICKWORK_ZONE("inspector");
  Excursion excursion(engine, time);
  try {
    travel(excursion);
    excursion.rebuild_resources();
  } catch (...) {
    excursion.come_home();
    throw;
  }
  excursion.come_home();
}

Excursion::Excursion(Engine& engine, const Timekeeper& time)
    : engine_(engine),
      reach_(time.settled_reach()),
      history_(time.usable_history()),
      failed_input_(history_ && engine.failed() ? time.failed_input() : nullptr),
      home_(engine.capture()),
      home_is_failed_(engine.failed()),
      home_is_edited_(history_ != nullptr && engine.store().edits.anything_changed()),
      home_runs_(engine.last_runs()),
      tick_(engine.present()) {
  if (home_is_failed_) reach_.newest = tick_;
}

Excursion::Waypoint Excursion::waypoint_up_to(std::int64_t tick) const {
  if (!history_) return {&home_, false};
  const auto& [kept, keyframe] = *std::prev(history_->keyframes().upper_bound(tick));
  const std::int64_t home = home_.progress.moment.tick;
  if (home_is_failed_ || home > tick || home < kept) return {&keyframe.state, keyframe.edited};
  return {&home_, home_is_edited_ || (home == kept && keyframe.edited)};
}

std::optional<Excursion::Waypoint> Excursion::waypoint_at(std::int64_t tick) const {
  const Waypoint nearest = waypoint_up_to(tick);
  return nearest.tick() == tick && tick <= reach_.newest ? std::optional(nearest) : std::nullopt;
}

void Excursion::jump_to(const State& state) {
  if (moved_ || &state != &home_) {
    moved_ = true;
    engine_.restore(state);
  }
  tick_ = state.progress.moment.tick;
}

void Excursion::go_to(std::int64_t tick) {
  jump_to(*waypoint_up_to(tick).state);
  while (tick_ < tick) run_next();
}

void Excursion::run_next(const StepObserver* observer) {
  moved_ = true;
  if (++tick_ <= reach_.newest) {
    engine_.run_tick(history_->log().at(tick_).input, observer);
    history_->log().reuse_due_jobs(tick_, engine_.new_due_jobs());
    return;
  }
  bool observing = false;
  const auto tell = [&](const StepDone& step) {
    observing = true;
    if (observer) (*observer)(step);
    observing = false;
  };
  try {
    const StepObserver guarded = tell;
    engine_.run_tick(*failed_input_, &guarded);
  } catch (const Error&) {
    if (observing) throw;
    // The tick fails as it did before. The step that threw may have written something first.
    if (const std::optional<StepDone> step = engine_.schedule().take_unfinished_step()) tell(*step);
  }
}

std::optional<Writer> Excursion::take_waypoint() {
  const std::optional<Waypoint> waypoint = waypoint_at(tick_);
  if (!waypoint) return std::nullopt;
  jump_to(*waypoint->state);
  return waypoint->edited ? Writer::app : Writer::unknown;
}

/// No state holds the resources that are rebuilt in each tick, so only running the present tick again restores them.
void Excursion::rebuild_resources() {
  const std::int64_t home = home_.progress.moment.tick;
  if (!moved_ || goes_on_ || home == reach_.oldest ||
      std::ranges::none_of(engine_.store().resources.all(), &Resource::rebuilt_each_tick))
    return;
  go_to(home - 1);
  run_next();
}

void Excursion::come_home() {
  if (!moved_) return;
  engine_.restore(home_);
  if (home_is_failed_) engine_.mark_failed();
  engine_.set_last_runs(home_runs_);
}

void run_present_again(Engine& engine, const Timekeeper& time) {
  const std::int64_t present = engine.present();
  Engine::Runs runs;
  Excursion::make(engine, time, [&](Excursion& excursion) {
    if (present == excursion.reach().oldest) return;
    excursion.go_to(present - 1);
    const ScopedValue timed(engine.timed(), true);
    excursion.run_next();
    runs = engine.last_runs();
  });
  if (runs) engine.set_last_runs(std::move(runs));
}

}  // namespace tw::detail
