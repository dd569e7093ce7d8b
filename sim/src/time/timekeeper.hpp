#pragma once

#include <memory>

#include "engine.hpp"
#include "outputs/outputs.hpp"
#include "time/history.hpp"
#include "time/live_input.hpp"
#include "time/replay.hpp"
#include "time/time_listener.hpp"
#include "world/correction_smoother.hpp"

namespace tw::detail {

/// Decides which tick runs next, and where its input comes from: the app, history or a recording. Every tick goes
/// through `run`, and all that leaves it through `Outputs`.
class Timekeeper {
 public:
  Timekeeper(Engine& engine, NoticeQueue& notices, CorrectionSmoother& smoother, const SimulationOptions& options);
  ~Timekeeper();

  /// Records the edits that the app has made to the world since the last call to this class.
  void sync_edits();

  /// Like `sync_edits`, but right after a `tick` it leaves resources, which are costly to compare, for the next call.
  void sync_edits_for_publishing();

  // These implement the corresponding functions of `Simulation`.
  void add_actions(const Bindings& bindings) { live_.add_actions(bindings); }
  void step(std::int64_t count, InputQueue& queue);
  void tick(const MessageList& posted);
  bool finished() const { return finished_; }
  double next_rate() const;
  void set_rate(double rate);
  TickRange reach() const;
  std::size_t history_bytes() const { return history_ ? history_->bytes() : 0; }
  void seek(std::int64_t tick);
  const MessageList& input_of(std::int64_t tick) const;
  void correct_input(std::int64_t tick, const MessageList& messages);
  void record(const std::filesystem::path& file, const FileInfo& info);
  void stop_recording();
  bool replaying() const;
  void close_replay();
  std::optional<ReplayProgress> replay_progress() const { return replay_ ? replay_->progress() : std::nullopt; }
  void seek_replay(std::int64_t played, const std::function<bool()>& is_cancelled);

  /// Puts the replay's first state in place of the present one. If that fails, nothing has changed.
  void start_replay(std::unique_ptr<Replay> replay);

  /// Unlike `replaying`, this also holds at the end of an open replay.
  bool has_replay() const { return replay_ != nullptr; }

  // These implement the functions of `Replica` that have the same names.
  void confirm(std::optional<std::int64_t> tick);
  void hold_until_confirmed(TypeId notice) { outputs_.hold_until_confirmed(notice); }
  void drop_predictions();

  // For an inspector.
  void set_listener(TimeListener* listener) { listener_ = listener; }
  std::optional<std::int64_t> confirmed() const { return outputs_.confirmed(); }

  /// Returns null if there is no history, if it holds no state, or if it predates a system or a resource.
  const History* usable_history() const;

  /// The input of the last tick that threw.
  const TickInput* failed_input() const { return failed_input_ ? &*failed_input_ : nullptr; }

  /// The part of `reach` that has been run with its current input.
  TickRange settled_reach() const;

  /// The edits that wait for the next new tick.
  std::vector<FieldEdit>& edits() { return live_.edits; }

  /// Forgets the ticks after the present.
  void start_new_future();

  /// Why running ticks again may not be safe in an app that has not asked for history, in sentences. Empty if it is.
  std::string why_not_to_borrow() const;

  /// Turns history on in a simulation that has none. It stays on until `release_borrowed_history`, or until it is no
  /// longer safe.
  void borrow_history();
  void release_borrowed_history();
  bool has_history() const { return history_ != nullptr; }
  bool history_is_borrowed() const { return history_is_borrowed_; }

  BackgroundJobs& jobs() { return outputs_.jobs(); }
  MessageList pending_answers(Duration patience) { return outputs_.pending_answers(patience); }

  /// Puts a state from a file in place of the present one. If that fails, nothing has changed.
  void adopt(const State& state);

 private:
  void change_world(FunctionRef<void()> change);
  bool watches_for_edits() const { return history_ || outputs_.recording() || replay_progress(); }
  void watch_for_edits();
  std::size_t count_parts() const;
  void throw_if_a_job_failed();
  void advance(const MessageList& posted, bool resync_input);
  void redo_tick();
  void run_live_tick(const MessageList& posted, bool resync_input);
  void run_replayed_tick();
  void play_next();
  bool is_at_end_of_open_replay() const { return replay_ && !replaying(); }
  void run(const TickInput& input, Cause cause);
  void run_on_engine(const TickInput& input, Cause cause);
  void note_rewrite(std::int64_t tick);
  void jump_to(const State& state);
  void note_jump();
  bool has_future() const { return history_ && history_->has_future(); }
  History& history_with(std::int64_t margin, std::int64_t tick) const;

  Engine& engine_;
  CorrectionSmoother& smoother_;
  bool check_repeatability_;
  std::size_t history_budget_;
  Duration history_span_;
  bool history_is_borrowed_ = false;
  std::unique_ptr<History> history_;
  std::unique_ptr<Replay> replay_;
  LiveInput live_;
  Outputs outputs_;
  TimeListener* listener_ = nullptr;

  MessageList posted_;
  std::optional<TickInput> failed_input_;
  std::size_t parts_ = 0;  // How many systems and resources there were at the last check.
  bool finished_ = false;
  bool just_ticked_ = false;
};

}  // namespace tw::detail
