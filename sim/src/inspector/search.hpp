#pragma once

#include <chrono>

#include <tickwork/runtime/detail/inspector_service.hpp>

#include "inspector/excursion.hpp"
#include "inspector/probe.hpp"

namespace tw::detail {

/// When a slice of long work is to end.
using Deadline = std::chrono::steady_clock::time_point;

/// Runs a probe over history, in as many slices as its caller likes. The game may go on between two.
class Search {
 public:
  /// Throws if the question names a field that cannot be followed through history.
  Search(Store& store, const InspectorQuestion& question);

  /// For the first tick that meets a condition.
  Search(Store& store, const FieldWatch& watch);

  /// Leaves out the ticks after this one.
  void stop_at(std::int64_t tick) { up_to_ = std::min(up_to_.value_or(tick), tick); }

  /// Runs at least one tick, unless none is left. Returns whether it has finished.
  bool advance(Excursion& excursion, Deadline deadline = Deadline::max());

  /// It begins again if that concerns it.
  void note_rewrite(std::int64_t tick);

  /// The changes of one tick, as `Probe::finish` gives them. Empty if there is no such tick.
  const std::vector<FieldChange>& found() const { return found_; }

  /// From 0 to 1, if it comes to read all of history.
  float progress() const;

 private:
  void begin(Excursion& excursion);
  bool begin_stretch(Excursion& excursion);
  void run_tick(Excursion& excursion);

  std::unique_ptr<Probe> probe_;
  bool backwards_ = true;      // For the last tick with a find, and not the first.
  bool from_present_ = false;  // And not from the newest tick.
  bool reports_old_ = false;   // What the oldest tick holds already is a find too.
  std::optional<std::int64_t> up_to_;

  // A stretch is run forwards. Going backwards, each lies between two waypoints.
  std::optional<TickRange> range_;  // Set once it has begun.
  TickRange stretch_{};
  std::optional<State> cursor_;  // Where the last slice left off in that.
  std::int64_t ticks_done_ = 0;
  std::vector<FieldChange> found_;
};

}  // namespace tw::detail
