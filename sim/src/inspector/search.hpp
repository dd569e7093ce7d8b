#pragma once

#include <chrono>

#include <tickwork/runtime/detail/inspector_service.hpp>

#include "inspector/probe.hpp"
#include "inspector/resimulation.hpp"

namespace tw::detail {

/// When a slice of long work is to end.
using Deadline = std::chrono::steady_clock::time_point;

/// Runs a probe over history, in as many slices as its caller likes. The game may go on between slices.
class Search {
 public:
  /// Throws if the question names a field that cannot be followed through history.
  Search(Store& store, const InspectorQuestion& question);

  /// Searches for the first tick that meets a condition.
  Search(Store& store, const FieldWatch& watch);

  /// Leaves out the ticks after this one.
  void stop_at(std::int64_t tick) { up_to_ = std::min(up_to_.value_or(tick), tick); }

  /// Runs at least one tick, unless none is left. Returns whether it has finished.
  bool advance(Resimulation& resimulation, Deadline deadline = Deadline::max());

  /// Restarts the search, unless the rewritten tick is later than its range.
  void note_rewrite(std::int64_t tick);

  /// The changes of one tick, as `Probe::finish` gives them. Empty if there is no such tick.
  const std::vector<FieldChange>& found() const { return found_; }

  /// From 0 to 1, on the assumption that the search has to read all of history.
  float progress() const;

 private:
  void begin(Resimulation& resimulation);
  bool begin_stretch(Resimulation& resimulation);
  void run_tick(Resimulation& resimulation);

  std::unique_ptr<Probe> probe_;
  bool backwards_ = true;      // Look for the last matching tick, instead of the first.
  bool from_present_ = false;  // Start at the present, instead of the newest tick.
  bool reports_old_ = false;   // What the oldest tick already holds counts as a match too.
  std::optional<std::int64_t> up_to_;

  // Each stretch of ticks is run forwards. In a backward search, each lies between two restore points.
  std::optional<TickRange> range_;  // Set once the search has begun.
  TickRange stretch_{};
  std::optional<State> cursor_;  // Where the last slice left off in `stretch_`.
  std::int64_t ticks_done_ = 0;
  std::vector<FieldChange> found_;
};

}  // namespace tw::detail
