// All that leaves a simulation: notices, background jobs and the recording. One rule covers it.
//
// A tick is *fresh* until it has run with its current input and past. So a new tick is fresh, and so is every tick from
// a corrected one on. When a fresh tick has run, the output that it requests is compared with what it emitted before,
// which for a new tick is nothing. New output is emitted, output that is gone is withdrawn, and the rest stands. A
// dropped tick has all of its output withdrawn, and a tick that is run again unchanged emits nothing.
//
// Where a game confirms its ticks, the later ones are predictions. A notice of a held type leaves such a tick only once
// it is confirmed, and a recording ends with the last confirmed tick.
#pragma once

#include <map>
#include <memory>

#include <tickwork/runtime/notice_queue.hpp>

#include "engine.hpp"
#include "outputs/background_jobs.hpp"
#include "outputs/recorder.hpp"
#include "time/tick_log.hpp"

namespace tw::detail {

/// Why a tick is run.
enum class Cause {
  stepped,
  replayed,  ///< Stepped with a recording's input, which has the results of its jobs already.
  seeking,   ///< Run on the way to another tick.
};

/// Emits and withdraws the output of ticks. Only the ticking thread may call it.
class Outputs {
 public:
  /// `log` is null with no history. Every tick is then new.
  Outputs(Engine& engine, NoticeQueue& notices, TickLog* log) : engine_(engine), notices_(notices), log_(log) {}

  /// Call it only while history has no future.
  void set_log(TickLog* log) { log_ = log; }

  std::int64_t last_settled() const { return last_settled_; }
  bool next_tick_is_fresh() const { return engine_.present() >= last_settled_; }

  /// Call these before and after each tick. Call `end_tick` only if the tick succeeded.
  void begin_tick(Cause cause);
  void end_tick(const TickInput& input, Cause cause);

  /// Gives a tick in history other input, which makes it and all later ones fresh.
  void change_input(std::int64_t tick, TickInput input);

  /// The last tick that is not a prediction. If it is empty, no tick is a prediction.
  std::optional<std::int64_t> confirmed() const { return confirmed_; }
  void confirm(std::optional<std::int64_t> tick);
  void drop_unconfirmed_notices() { held_.clear(); }
  void hold_until_confirmed(TypeId notice) { held_types_.push_back(notice); }

  /// The ticks after the present are about to be dropped.
  void drop_future();

  /// These report, in turn, that the app edited the world, that a state was loaded from a file, and that the world is
  /// about to jump to another tick.
  void note_edit();
  void restart();
  void note_jump() { notices_.make_due_for_display(); }

  BackgroundJobs& jobs() { return jobs_; }

  /// For a save: the results still to come from jobs with no due tick that were started up to the present.
  MessageList pending_answers(Duration patience);

  bool recording() const { return recorder_ != nullptr; }
  std::optional<std::int64_t> end_of_present_take() const {
    return recorder_ ? recorder_->end_of_present_take() : std::nullopt;
  }
  void start_recording(const std::filesystem::path& file, const FileInfo& info);

  /// If writing has failed, both end the recording and throw the cause. Otherwise only `stop_recording` ends it.
  void stop_recording();
  void throw_if_recording_failed();

 private:
  struct HeldNotices {
    Duration time{};
    MessageList notices;
  };

  const MessageList& hold_back_notices();
  void release_held_notices();
  void release_notices(const TickOutput& earlier, const MessageList& asked);
  std::vector<TickOutput::Job> release_jobs(std::span<const TickOutput::Job> before, Cause cause);
  std::vector<TickOutput::Due> release_due_jobs(std::span<const TickOutput::Due> before);
  void withdraw_jobs(std::vector<JobId> jobs);

  Engine& engine_;
  NoticeQueue& notices_;
  TickLog* log_;
  std::int64_t last_settled_ = 0;  // The ticks after it are fresh. It is never before the present.
  std::optional<std::int64_t> confirmed_;
  std::vector<TypeId> held_types_;
  std::map<std::int64_t, HeldNotices> held_;  // By tick. The log does not have these.
  MessageList not_held_;
  std::unique_ptr<Recorder> recorder_;
  BackgroundJobs jobs_;
};

}  // namespace tw::detail
