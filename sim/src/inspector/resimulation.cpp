#include "inspector/resimulation.hpp"

#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

namespace tw::detail {

void Resimulation::run(Engine& engine, const Timekeeper& time, FunctionRef<void(Resimulation&)> body) {
  engine.require_between_ticks("a question about the past");
  TICKWORK_ZONE("inspector");
  Resimulation resimulation(engine, time);
  try {
    body(resimulation);
    resimulation.rebuild_resources();
  } catch (...) {
    resimulation.restore_present();
    throw;
  }
  resimulation.restore_present();
}

Resimulation::Resimulation(Engine& engine, const Timekeeper& time)
    : engine_(engine),
      reach_(time.settled_reach()),
      history_(time.usable_history()),
      failed_input_(history_ && engine.failed() ? time.failed_input() : nullptr),
      present_(engine.capture()),
      present_is_failed_(engine.failed()),
      present_is_edited_(history_ != nullptr && engine.store().edits.anything_changed()),
      present_runs_(engine.last_runs()),
      tick_(engine.present()) {
  if (present_is_failed_) reach_.newest = tick_;
}

Resimulation::RestorePoint Resimulation::restore_point_up_to(std::int64_t tick) const {
  if (!history_) return {&present_, false};
  const auto& [kept, keyframe] = *std::prev(history_->keyframes().upper_bound(tick));
  const std::int64_t present = present_.progress.moment.tick;
  if (present_is_failed_ || present > tick || present < kept) return {&keyframe.state, keyframe.edited};
  return {&present_, present_is_edited_ || (present == kept && keyframe.edited)};
}

std::optional<Resimulation::RestorePoint> Resimulation::restore_point_at(std::int64_t tick) const {
  const RestorePoint nearest = restore_point_up_to(tick);
  return nearest.tick() == tick && tick <= reach_.newest ? std::optional(nearest) : std::nullopt;
}

void Resimulation::jump_to(const State& state) {
  if (moved_ || &state != &present_) {
    moved_ = true;
    engine_.restore(state);
  }
  tick_ = state.progress.moment.tick;
}

void Resimulation::go_to(std::int64_t tick) {
  jump_to(*restore_point_up_to(tick).state);
  while (tick_ < tick) run_next();
}

void Resimulation::run_next(const StepObserver* observer) {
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

std::optional<ChangeSource> Resimulation::load_restore_point() {
  const std::optional<RestorePoint> restore_point = restore_point_at(tick_);
  if (!restore_point) return std::nullopt;
  jump_to(*restore_point->state);
  return restore_point->edited ? ChangeSource::app : ChangeSource::unknown;
}

/// No state holds the resources that are rebuilt in each tick, so only running the present tick again restores them.
void Resimulation::rebuild_resources() {
  const std::int64_t present = present_.progress.moment.tick;
  if (!moved_ || unfinished_ || present == reach_.oldest ||
      std::ranges::none_of(engine_.store().resources.all(), &Resource::rebuilt_each_tick))
    return;
  go_to(present - 1);
  run_next();
}

void Resimulation::restore_present() {
  if (!moved_) return;
  engine_.restore(present_);
  if (present_is_failed_) engine_.mark_failed();
  engine_.set_last_runs(present_runs_);
}

void run_present_again(Engine& engine, const Timekeeper& time) {
  const std::int64_t present = engine.present();
  Engine::Runs runs;
  Resimulation::run(engine, time, [&](Resimulation& resimulation) {
    if (present == resimulation.reach().oldest) return;
    resimulation.go_to(present - 1);
    const ScopedValue timed(engine.timed(), true);
    resimulation.run_next();
    runs = engine.last_runs();
  });
  if (runs) engine.set_last_runs(std::move(runs));
}

}  // namespace tw::detail
