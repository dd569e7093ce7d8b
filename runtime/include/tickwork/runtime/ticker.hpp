#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include <tickwork/runtime/input_queue.hpp>
#include <tickwork/runtime/message.hpp>
#include <tickwork/runtime/network_status.hpp>
#include <tickwork/runtime/notice_queue.hpp>
#include <tickwork/runtime/snapshot.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

class Ticker;

namespace detail {

/// What connects a ticker with the threads around it.
struct TickerPorts {
  InputQueue input;
  NoticeQueue notices;
  /// The thread that is drawing one of its frames. Relaxed: a thread only ever asks whether that is itself.
  std::atomic<std::thread::id> drawing_thread{};
};

const std::shared_ptr<TickerPorts>& ports_of(Ticker& ticker);

}  // namespace detail

/// The pace that a ticker asks of its loop while it shares its clock with other machines.
struct Pace {
  double speed = 1;   ///< Seconds of game time per second of wall time. It must be positive.
  bool ready = true;  ///< Whether the next tick can run, once it is due.
};

/// The simulation side of a `Loop`: it runs ticks and publishes snapshots. `Simulation` is one; derive from it to run a
/// world of your own. During a run the loop calls the virtual functions from the ticking thread only.
class Ticker {
 public:
  Ticker() = default;
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  virtual ~Ticker() = default;

  /// The tick number and game time after the last complete tick.
  virtual Moment moment() const = 0;

  /// Ticks per second of game time.
  virtual double tick_rate() const = 0;

  /// Runs one tick of `tick_length(tick_rate())`, with the input that is due in it.
  virtual void tick(const MessageList& input) = 0;

  /// A snapshot of `moment()`.
  virtual SnapshotRef publish() = 0;

  /// Whether the last tick asked for the run to end.
  virtual bool finished() const { return false; }

  /// The ticks that `seek` can go to. A ticker that does not override `reach` and `seek` cannot run backwards.
  virtual TickRange reach() const { return {moment().tick, moment().tick}; }

  /// Goes to a tick within `reach()`, with no new input, and repeats no notice.
  virtual void seek(std::int64_t /*tick*/) {}

  /// Set while a recording is open for a timeline. A loop waits at the recording's end.
  virtual std::optional<ReplayProgress> replay_progress() const { return std::nullopt; }

  /// Goes to a place on that timeline. It stops on the way if `is_cancelled` is given and returns true.
  virtual void seek_replay(std::int64_t /*played*/, const std::function<bool()>& /*is_cancelled*/) {}

  /// For the loop's live controls. A ticker that does not override these keeps its tick rate and runs on one thread.
  virtual void set_tick_rate(double /*rate*/) {}
  virtual int threads() const { return 1; }
  virtual void set_threads(int /*threads*/) {}

  /// For a ticker that shares its clock, as a networked match does. While this returns a pace, the loop calls it before
  /// each tick and every few milliseconds in between, and ignores pauses, steps, seeks, the time scale and `unpaced`.
  virtual std::optional<Pace> poll_pace(Duration /*now*/) { return std::nullopt; }

  /// The state of the connection, if any, for the overlay and the run's report. Any thread.
  virtual std::optional<NetworkStatus> network_status() const { return std::nullopt; }

  /// The queue of input for the coming ticks. Any thread.
  InputQueue& input() { return ports_->input; }

  /// The queue of notices for the display. A loop also delivers the notices of the simulation whose snapshots it is
  /// given, so they arrive even if that simulation is wrapped in another ticker.
  NoticeQueue& notices() { return ports_->notices; }

 protected:
  /// For a ticker that wraps `inner`: adopts the queues of `inner`, so that input posted to either ticker reaches this
  /// one's `tick`. Call it from the constructor.
  void share_queues_with(Ticker& inner) { ports_ = inner.ports_; }

 private:
  friend const std::shared_ptr<detail::TickerPorts>& detail::ports_of(Ticker& ticker);

  std::shared_ptr<detail::TickerPorts> ports_ = std::make_shared<detail::TickerPorts>();
};

inline const std::shared_ptr<detail::TickerPorts>& detail::ports_of(Ticker& ticker) { return ticker.ports_; }

}  // namespace tw
