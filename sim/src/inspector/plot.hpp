#pragma once

#include <deque>

#include "inspector/search.hpp"
#include "world/world_field.hpp"

namespace tw::detail {

/// One number over history. It is told of new ticks as they run, and fills in the others, newest first.
class Plot {
 public:
  /// Throws unless the field can be a number.
  Plot(Store& store, const FieldPath& field);

  /// Samples the field. The world must be at the end of `tick`.
  void sample(std::int64_t tick);
  void note_rewrite(std::int64_t tick);

  /// Makes the plot cover `reach`, and returns whether every tick in it has been sampled.
  bool is_whole(TickRange reach);

  /// As `Search::advance`.
  bool advance(Resimulation& resimulation, Deadline deadline = Deadline::max());

  /// A tick that has not been sampled yet has no value.
  FieldSeries series() const;

 private:
  struct Sample {
    bool taken = false;
    std::optional<double> value{};
  };

  std::int64_t end() const { return first_ + std::ssize(samples_); }

  Store* store_;
  WorldField field_;
  std::int64_t first_ = 0;
  std::deque<Sample> samples_;
  std::optional<State> cursor_;  // Where the last slice left off.
};

}  // namespace tw::detail
