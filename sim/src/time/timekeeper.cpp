#include "time/timekeeper.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/detail/zone.hpp>
#include <tickwork/runtime/error.hpp>

#include "time/repeat_check.hpp"

namespace tw::detail {

Timekeeper::Timekeeper(Engine& engine, NoticeQueue& notices, CorrectionSmoother& smoother,
                       const SimulationOptions& options)
    : engine_(engine),
      smoother_(smoother),
      check_repeatability_(options.check_repeatability),
      history_budget_(options.history_budget),
      history_span_(options.history_span),
      history_(options.history ? std::make_unique<History>(engine, history_budget_, history_span_) : nullptr),
      outputs_(engine, notices, history_ ? &history_->log() : nullptr) {}

Timekeeper::~Timekeeper() {
  try {
    stop_recording();
  } catch (...) {  // NOLINT(bugprone-empty-catch): a caller that wants the failure calls `stop_recording`
  }
}

// Running a tick.

void Timekeeper::step(std::int64_t count, InputQueue& queue) {
  const auto goes_on = [&] { return count > 0 && !finished_ && !is_at_end_of_open_replay(); };
  do {
    change_world([&] {
      do {
        throw_if_a_job_failed();
        posted_.clear();
        queue.take(Duration::max(), posted_);
        advance(posted_, false);
        --count;
      } while (goes_on() && !listener_);
    });
    if (listener_) listener_->between_ticks();
  } while (goes_on());
}

void Timekeeper::tick(const MessageList& posted) {
  change_world([&] {
    throw_if_a_job_failed();
    advance(posted, true);
  });
  just_ticked_ = true;
  if (listener_) listener_->between_ticks();
}

void Timekeeper::advance(const MessageList& posted, bool resync_input) {
  if (is_at_end_of_open_replay()) {
    live_.map_actions(posted);
    live_.track(posted);
    return;
  }
  Zone zone(recording_zones() && !Zone::within(ZoneKind::tick) ? "tick" : nullptr, ZoneKind::tick);
  zone.set_number(engine_.present() + 1);
  finished_ = false;
  if (replaying()) live_.drop_requests();
  if (outputs_.confirmed()) live_.edits.clear();
  live_.map_actions(posted);
  if (has_future() && (replaying() || !live_.has_new_input(posted))) {
    redo_tick();
  } else if (replay_) {
    run_replayed_tick();
  } else {
    run_live_tick(posted, resync_input);
  }
  if (replay_progress()) finished_ = false;
  live_.track(posted);
  outputs_.throw_if_recording_failed();
}

void Timekeeper::redo_tick() {
  if (history_->redo([this](const TickInput& input) { run(input, Cause::stepped); })) outputs_.note_edit();
}

void Timekeeper::run_live_tick(const MessageList& posted, bool resync_input) {
  start_new_future();
  // The keys that are held on this machine must not leak into a tick that other machines run too.
  TickInput& input = live_.gather(posted, engine_.input(), resync_input && !outputs_.confirmed());
  outputs_.jobs().move_results_to(input);
  try {
    run(input, Cause::stepped);
  } catch (...) {
    outputs_.jobs().requeue_results(input);
    throw;
  }
  if (history_) history_->add_tick(input);
}

void Timekeeper::run(const TickInput& input, Cause cause) {
  outputs_.begin_tick(cause);
  const bool fresh = outputs_.next_tick_is_fresh();
  try {
    run_on_engine(input, cause);
  } catch (...) {
    failed_input_ = input;
    throw;
  }
  outputs_.end_tick(input, cause);
  if (listener_) listener_->end_tick(fresh);
  smoother_.note_tick(engine_.present(), engine_.store().entities.snapped());
  finished_ = cause != Cause::seeking && engine_.effects().stop;
}

void Timekeeper::run_on_engine(const TickInput& input, Cause cause) {
  const bool checked = check_repeatability_ && outputs_.next_tick_is_fresh();
  // A peer in a match learns what the others did only as it corrects its ticks.
  const bool is_observable = cause != Cause::seeking || (outputs_.confirmed() && outputs_.next_tick_is_fresh());
  if (!listener_ || !is_observable || !listener_->begin_tick()) {
    checked ? run_checked_tick(engine_, input) : engine_.run_tick(input);
    return;
  }
  if (checked) {
    const State before = engine_.capture();
    run_checked_tick(engine_, input);
    engine_.restore(before);
  }
  const auto tell = [this](const StepDone& step) { listener_->after_step(step); };
  const StepObserver observer = tell;
  engine_.run_tick(input, &observer);
}

/// Like a job's result, its failure is delivered only in a new tick.
void Timekeeper::throw_if_a_job_failed() {
  if (!replaying() && !has_future()) outputs_.jobs().throw_if_one_failed();
}

double Timekeeper::next_rate() const {
  if (live_.requested_rate != 0 && !replaying()) return live_.requested_rate;
  if (!has_future()) return replaying() ? replay_->player().next_rate() : engine_.progress().rate;
  const double rate = history_->log().at(engine_.present() + 1).input.new_rate;
  return rate == 0 ? engine_.progress().rate : rate;
}

void Timekeeper::set_rate(double rate) {
  tick_length(rate);  // Throws if it is out of range.
  if (has_future()) sync_edits();
  live_.requested_rate = 0;
  if (rate != next_rate()) live_.requested_rate = rate;
}

// Moving in time.

TickRange Timekeeper::reach() const {
  const TickRange present{engine_.present(), engine_.present()};
  if (!history_) return present;
  // Edits that have not been synced yet will drop the future. A new system or resource will drop the past too.
  const bool may_be_edited = engine_.store().guard.phase() == Phase::between_ticks && !engine_.failed();
  if (may_be_edited && count_parts() != parts_) return present;
  if (may_be_edited && has_future() && engine_.store().edits.anything_changed())
    return {history_->reach().oldest, present.newest};
  return history_->reach();
}

void Timekeeper::seek(std::int64_t tick) {
  change_world([&] {
    if (tick == engine_.present() && !engine_.failed()) return;
    History& history = history_with(0, tick);
    note_jump();
    // If the present is being recorded and the seek goes past the end of the recording, the extra ticks are stepped, so
    // that they are recorded too.
    const std::int64_t recorded = outputs_.end_of_present_take().value_or(tick);
    history.seek(std::min(tick, recorded), [this](const TickInput& input) { run(input, Cause::seeking); });
    while (engine_.present() < tick) redo_tick();
    finished_ = false;
    history.fit_budget();
  });
  if (listener_) listener_->between_ticks();
}

const MessageList& Timekeeper::input_of(std::int64_t tick) const {
  return history_with(1, tick).log().at(tick).input.messages;
}

void Timekeeper::correct_input(std::int64_t tick, const MessageList& messages) {
  change_world([&] {
    if (replay_) throw Error("input cannot be corrected during a replay");
    History& history = history_with(1, tick);
    TickInput corrected = with_messages(history.log().at(tick).input, messages);
    if (!are_equal(corrected.messages, input_of(tick))) {
      history.drop_states_from(tick);
      outputs_.change_input(tick, std::move(corrected));
      smoother_.note_correction(tick);
      note_rewrite(tick);
    }
    history.note_correction(tick);
    note_jump();
    if (engine_.present() >= tick)
      history.go_to(tick - 1, [this](const TickInput& input) { run(input, Cause::seeking); });
  });
}

void Timekeeper::confirm(std::optional<std::int64_t> tick) {
  if (tick) release_borrowed_history();
  if (history_) history_->keep_within_reach(tick);
  outputs_.confirm(tick);
}

void Timekeeper::drop_predictions() {
  const std::int64_t last = std::min(outputs_.confirmed().value_or(engine_.present()), engine_.present());
  if (history_ && last >= history_->reach().oldest) seek(last);
  start_new_future();
  outputs_.drop_unconfirmed_notices();
  confirm(std::nullopt);
}

void Timekeeper::record(const std::filesystem::path& file, const FileInfo& info) {
  stop_recording();
  sync_edits();
  outputs_.start_recording(file, info);
  watch_for_edits();
}

void Timekeeper::stop_recording() {
  if (!outputs_.recording()) return;
  sync_edits();
  outputs_.stop_recording();
}

void Timekeeper::adopt(const State& state) {
  change_world([&] {
    const bool was_whole = !engine_.failed();
    const State before = engine_.capture();
    try {
      jump_to(state);
    } catch (...) {
      if (was_whole) engine_.restore(before);
      throw;
    }
    replay_.reset();
    live_.drop_requests();
  });
}

void Timekeeper::start_new_future() {
  if (!has_future()) return;
  outputs_.drop_future();
  history_->drop_future();
  note_rewrite(engine_.present() + 1);
}

/// Gives the engine a state that does not follow from the one before.
void Timekeeper::jump_to(const State& state) {
  engine_.restore(state);
  outputs_.restart();
  smoother_.forget();
  if (history_) history_->restart();
  note_jump();
  note_rewrite(0);
}

void Timekeeper::note_jump() {
  outputs_.note_jump();
  live_.note_jump();
  failed_input_.reset();
  if (listener_) listener_->note_jump();
  finished_ = false;
}

void Timekeeper::note_rewrite(std::int64_t tick) {
  if (listener_) listener_->note_rewrite(tick);
}

/// Throws unless there is a history, and `tick` is in it and at least `margin` after its oldest.
History& Timekeeper::history_with(std::int64_t margin, std::int64_t tick) const {
  if (!history_)
    throw Error(fmt::format("tick {} is out of reach with no history: set SimulationOptions::history", tick));
  const auto [oldest, newest] = history_->reach();
  if (tick >= oldest + margin && tick <= newest) return *history_;
  throw Error(fmt::format("tick {} is out of reach: history holds ticks {} to {}", tick, oldest, newest));
}

// Telling the app's edits to the world from the engine's own changes.

void Timekeeper::sync_edits() {
  just_ticked_ = false;
  const std::size_t parts = count_parts();
  if (parts != parts_) {
    if (history_is_borrowed_ && !why_not_to_borrow().empty()) release_borrowed_history();
    if (history_) engine_.require_capturable("history");
    if (outputs_.recording()) engine_.require_capturable("a recording");
    if (check_repeatability_) engine_.require_capturable("the check of repeatability");
  }
  if (engine_.failed()) return;
  const bool edited = watches_for_edits() && engine_.store().edits.anything_changed();
  if (parts == parts_ && !edited) return;

  if (edited && replay_) replay_->note_edit();
  start_new_future();
  outputs_.note_edit();
  note_rewrite(parts == parts_ ? engine_.present() : 0);
  if (std::exchange(parts_, parts) != parts) {
    if (history_) history_->restart();  // The past would not run the same with the new systems or resources.
  } else if (history_) {
    history_->add_edit();
  }
  watch_for_edits();
}

void Timekeeper::sync_edits_for_publishing() {
  if (!std::exchange(just_ticked_, false) || engine_.store().edits.entities_changed() || has_future()) sync_edits();
}

/// Calls `change`, whose changes to the world do not count as the app's edits, even if it throws.
void Timekeeper::change_world(FunctionRef<void()> change) {
  sync_edits();
  try {
    change();
  } catch (...) {
    watch_for_edits();
    throw;
  }
  watch_for_edits();
}

std::size_t Timekeeper::count_parts() const {
  return engine_.schedule().systems().size() + engine_.store().resources.all().size();
}

void Timekeeper::watch_for_edits() {
  if (watches_for_edits()) engine_.store().edits.reset();
}

}  // namespace tw::detail
