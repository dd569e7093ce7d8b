#pragma once

#include <tickwork/runtime/input_queue.hpp>
#include <tickwork/runtime/message.hpp>
#include <tickwork/runtime/notice_queue.hpp>
#include <tickwork/runtime/snapshot.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

/// Something that ticks and publishes. `Simulation` is one; derive from it to run a world of your own in a `Loop`.
/// During a run the loop calls the virtual functions, from the ticking thread alone.
class Ticker {
 public:
  virtual ~Ticker() = default;

  /// Where the last whole tick left off.
  virtual Moment moment() const = 0;

  /// Ticks a second of game time.
  virtual double tick_rate() const = 0;

  /// Runs one tick of `tick_length(tick_rate())`, with the input that falls to it.
  virtual void tick(const MessageList& input) = 0;

  /// A snapshot of `moment()`.
  virtual SnapshotRef publish() = 0;

  /// Whether the last tick asked for the run to end.
  virtual bool finished() const { return false; }

  /// The ticks that `seek` can go to. A ticker that leaves these two alone cannot run backwards.
  virtual TickRange reach() const { return {moment().tick, moment().tick}; }

  /// Goes to a tick within `reach()`, with no new input and no notices.
  virtual void seek(std::int64_t /*tick*/) {}

  /// For the loop's live controls. A ticker that leaves these alone keeps its rate and its thread.
  virtual void set_tick_rate(double /*rate*/) {}
  virtual int threads() const { return 1; }
  virtual void set_threads(int /*threads*/) {}

  /// The way in. Any thread.
  InputQueue& input() { return input_; }

  /// The way out to the display.
  NoticeQueue& notices() { return notices_; }

 private:
  InputQueue input_;
  NoticeQueue notices_;
};

}  // namespace tw
