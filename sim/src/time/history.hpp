#pragma once

#include "engine.hpp"
#include "time/correction_window.hpp"
#include "time/keyframes.hpp"
#include "time/tick_log.hpp"

namespace tw::detail {

/// The past of an engine: a keyframe every few ticks, and a log of the ticks. A tick between keyframes is reached by
/// restoring the keyframe before it and resimulating. While a game is rolling back, every second tick in the rollback
/// window has a keyframe.
class History {
 public:
  /// Ticks between keyframes, where the budget allows.
  static constexpr std::int64_t interval = 20;

  /// Runs the engine's next tick.
  using RunTick = FunctionRef<void(const TickInput&)>;

  History(Engine& engine, std::size_t budget, Duration span) : engine_(engine), budget_(budget), span_(span) {}

  TickRange reach() const;
  std::size_t bytes() const { return keyframes_.bytes() + log_.bytes(); }
  bool has_future() const { return reach().newest > engine_.present(); }
  TickLog& log() { return log_; }
  const TickLog& log() const { return log_; }
  const Keyframes::ByTick& keyframes() const { return keyframes_.all(); }

  /// Forgets everything, and starts from the present.
  void restart();

  /// Forgets what follows the present.
  void drop_future();

  /// These note that the engine has just run a tick with `input`, or that its world was just edited. There must be no
  /// future.
  void add_tick(const TickInput& input);
  void add_edit();

  /// Runs the next tick of the future again. If the app edited the world after that tick, restores the edit too and
  /// returns true.
  bool redo(RunTick run);

  /// `tick` must be within reach.
  void seek(std::int64_t tick, RunTick run);

  /// Notes that the input of `tick` is being corrected, so that the next such correction finds a keyframe close by.
  void note_correction(std::int64_t tick) { corrections_.note(newest_ - tick + 1); }

  /// Forgets the states from `tick` on, whose input is about to change. Throws if running again cannot give them back.
  void drop_states_from(std::int64_t tick);

  /// Like `seek`, but never treats the move as one step of a rewind.
  void go_to(std::int64_t tick, RunTick run);

  /// Keeps a tick within reach from now on, even over budget. Older ticks are evicted first.
  void keep_within_reach(std::optional<std::int64_t> tick) { needed_ = tick; }

  /// Call it once the log has grown.
  void fit_budget();

 private:
  void go_to(std::int64_t tick, std::int64_t keep_each_from, RunTick run);
  void prefetch_keyframes(std::int64_t tick, RunTick run);
  std::int64_t dense_from() const;
  void keep_present_if_due();
  void thin_out();
  void keep_present(bool edited = false);

  Engine& engine_;
  std::size_t budget_;
  Duration span_;
  Keyframes keyframes_;  // Empty if even one is too much for the budget.
  TickLog log_;
  std::int64_t newest_ = 0;
  std::optional<std::int64_t> needed_;
  CorrectionWindow corrections_;
  std::int64_t thinned_to_ = 0;  // Before this tick, the extra keyframes that were kept for rollbacks are gone.
};

}  // namespace tw::detail
