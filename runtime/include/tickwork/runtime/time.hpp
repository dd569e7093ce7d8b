#pragma once

#include <chrono>
#include <cstdint>

namespace tw {

/// A length of game time or of wall time. It is an integer, so sums of tick lengths never drift.
using Duration = std::chrono::nanoseconds;

/// The range of tick rates and frame caps, in hertz.
inline constexpr double min_rate = 0.01;
inline constexpr double max_rate = 100'000;

/// `duration` as a number of seconds. Any thread.
constexpr double to_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

/// The length of a tick at `rate` hertz, rounded up so that `rate` ticks fill a whole second.
/// Throws for a rate outside `min_rate` to `max_rate`. Any thread.
Duration tick_length(double rate);

/// A point in game time, as a tick number and a time.
struct Moment {
  std::int64_t tick = 0;  ///< How many ticks have run.
  Duration time{};        ///< The sum of their lengths.

  bool operator==(const Moment&) const = default;
};

/// The ticks from `oldest` to `newest`, inclusive.
struct TickRange {
  std::int64_t oldest = 0;
  std::int64_t newest = 0;

  bool operator==(const TickRange&) const = default;
};

/// A place on the timeline of a recording. It counts ticks played, and so rises even where the recorded run was
/// rewound.
struct ReplayProgress {
  std::int64_t played = 0;
  std::int64_t length = 0;

  bool at_end() const { return played == length; }
  bool operator==(const ReplayProgress&) const = default;
};

}  // namespace tw
