// Decides when a peer should run its ticks, and which tick its input should be for. It reads no clock: the caller
// passes the time in.
//
// A peer never compares clocks with the host. It sees when confirmed ticks arrive, and knows the round trip: input that
// it sends on receiving tick n reaches the host one round trip after the host ran tick n. The peer runs far enough
// ahead for its input to be just in time. Where that would take more prediction than is allowed, it delays its input
// instead.
#pragma once

#include <deque>

#include <tickwork/net/options.hpp>

#include "wire/link_meter.hpp"

namespace tw::net::detail {

class ClockSync {
 public:
  /// The most that the pace changes while a peer is within a few ticks of where it should be.
  static constexpr double max_gentle_adjustment = 0.05;

  ClockSync(Duration tick_length, int prediction, int input_delay)
      : length_(tick_length), prediction_(prediction), input_delay_(input_delay) {}

  /// The ticks up to `confirmed` have arrived.
  void note_arrival(std::int64_t confirmed, Duration now);

  /// Call it as `tick` is about to run. Sets the speed, and returns the tick that input from now should be for.
  std::int64_t begin_tick(std::int64_t tick, std::int64_t confirmed, const LinkMeter& link, Duration now);

  double speed() const { return speed_; }

 private:
  double in_ticks(Duration duration) const { return to_seconds(duration) / to_seconds(length_); }
  void steer(double behind);

  Duration length_;
  int prediction_;
  int input_delay_;

  std::deque<double> offsets_;  // For each recent tick, its number minus its time of arrival in ticks.
  std::optional<std::int64_t> arrived_;
  std::int64_t input_tick_ = 0;
  bool is_close_ = false;  // Whether the peer is near its goal.
  double mean_behind_ = 0;
  double speed_ = 1;
};

}  // namespace tw::net::detail
