// The profiler shows where the time goes. Systems, publishing, drawing and waiting are zones already, and any code can
// add its own:
//
//   void plan_routes() {
//     TICKWORK_ZONE("routes");
//     ...
//   }
//
//   tw::Profiler profiler;
//   tw::run(sim, viewer);
//   std::cout << profiler.table();
#pragma once

#include <iosfwd>
#include <memory>
#include <string>

#include <tickwork/runtime/detail/zone.hpp>

/// Times the rest of the enclosing block under `name`, which is a string literal. Any thread. It costs one branch while
/// no `Profiler` exists, and nothing in a build with `TICKWORK_PROFILER=OFF`.
#define TICKWORK_ZONE(name) const ::tw::detail::Zone TICKWORK_DETAIL_JOIN(tickwork_zone_, __LINE__)("" name)

namespace tw {

/// The settings of a `Profiler`.
struct ProfilerOptions {
  std::size_t trace_zones = 1'000'000;  ///< How many of the latest zones to keep for a trace, at 48 bytes each.
};

/// Records the zones of every thread in the process for as long as it lives. Any thread may call any function, and each
/// result covers the zones that have ended by then.
class Profiler {
 public:
  /// Throws in a build with `TICKWORK_PROFILER=OFF`.
  explicit Profiler(ProfilerOptions options = {});
  ~Profiler();

  /// A text report with each zone's timings, the split between simulating and drawing, the critical path, the serial
  /// share, hints at what slowed a system, and how busy each thread was.
  std::string table();

  /// The fraction of the work, excluding drawing, that ran outside any parallel loop, from 0 to 1. With a share of s,
  /// no number of cores gives a speed-up of more than 1 / s (Amdahl's law). Measuring it takes two threads: on one it
  /// is 1.
  double serial_share();

  /// Writes Chrome's trace JSON, which Perfetto opens.
  void write_trace(std::ostream& out);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tw
