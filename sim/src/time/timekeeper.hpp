#pragma once

#include <memory>
#include <optional>

#include "background_jobs.hpp"
#include "engine.hpp"
#include "files/player.hpp"
#include "files/recorder.hpp"
#include "time/history.hpp"

namespace tw::detail {

/// Decides where each tick's input comes from: the outside, history or a recording. It keeps the last two in step
/// with the engine, and lets a tick act on the outside only the first time that it runs.
class Timekeeper {
 public:
  Timekeeper(Engine& engine, NoticeQueue& notices, const SimulationOptions& options);
  ~Timekeeper();

  /// Takes note of what was done to the world since the last call to this class.
  void settle();

  /// With `mend_controls`, buttons that a jump in time has left held or free are first set as they really are.
  void tick(const MessageList& posted, bool mend_controls);
  bool finished() const { return finished_; }

  double next_rate() const;
  void set_rate(double rate);

  // These do what the functions of `Simulation` say.
  TickRange reach() const;
  std::size_t history_bytes() const { return history_ ? history_->bytes() : 0; }
  void seek(std::int64_t tick);
  const MessageList& input_of(std::int64_t tick) const;
  void correct_input(std::int64_t tick, const MessageList& messages);
  void record(std::unique_ptr<Recorder> recorder);
  void stop_recording();
  void replay(std::unique_ptr<Player> player, const State& start);
  bool replaying() const { return player_ != nullptr; }

  /// Puts a state from a file in place of the present one. If that fails, nothing has changed.
  void adopt(const State& state);

 private:
  class Unwatched;

  void take_note_of_edits();
  void run_new_tick(const TickInput& input);
  void run_live_tick(const MessageList& posted, bool mend_controls);
  void run_replayed_tick();
  void start_new_future();
  void start_afresh();
  void note_jump();
  History& history_with(std::int64_t first, std::int64_t tick) const;

  Engine& engine_;
  NoticeQueue& notices_;
  bool check_repeatability_;
  std::unique_ptr<History> history_;
  std::unique_ptr<Recorder> recorder_;
  std::unique_ptr<Player> player_;
  BackgroundJobs background_;

  TickInput input_;
  double wanted_rate_ = 0;  // Zero unless the next tick is to change it.
  std::size_t parts_ = 0;   // How many systems and resources there were when last looked.
  bool finished_ = false;

  Input controls_;  // As all that was posted left them, whatever became of the ticks that took it.
  InputReader controls_reader_;
  bool jumped_ = false;  // Since the last tick that took what was posted.
};

}  // namespace tw::detail
