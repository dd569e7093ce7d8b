// A probe looks at the world after each step of a tick, and says at its end what it found. Searches run probes over
// history, and breakpoints over new ticks.
#pragma once

#include <memory>

#include "inspector/image_lookup.hpp"
#include "schedule/step_done.hpp"
#include "schedule/system.hpp"
#include "time/state.hpp"

namespace tw::detail {

class Probe {
 public:
  virtual ~Probe() = default;

  /// Takes the current world as the baseline, and forgets what it has found.
  virtual void start() = 0;

  void after(const StepDone& step) {
    if (!step.idle) look_after(step);
  }

  /// The changes since `start` or the last call, if they meet its condition. The last is the one to blame.
  std::vector<FieldChange> finish(std::int64_t tick) {
    std::vector<FieldChange> found = conclude(std::exchange(changes_, {}));
    for (FieldChange& change : found) change.tick = tick;
    return found;
  }

  /// False only if there is certainly nothing to find between two states of one history.
  virtual bool may_find_between(const State& /*earlier*/, const State& /*later*/) const { return true; }

 protected:
  virtual void look_after(const StepDone& step) = 0;
  virtual std::vector<FieldChange> conclude(std::vector<FieldChange> changes) { return changes; }

  std::vector<FieldChange> changes_;
};

inline TickStep to_tick_step(const StepDone& step) { return {step.source, step.system ? step.system->name() : ""}; }

/// These throw if they cannot watch the field.
std::unique_ptr<Probe> make_field_probe(Store& store, const FieldWatch& watch);
std::unique_ptr<Probe> make_nan_probe(Store& store, const FieldPath& within);

inline std::unique_ptr<Probe> make_probe(Store& store, const FieldWatch& watch) {
  return watch.trigger == WatchTrigger::becomes_nan ? make_nan_probe(store, watch.field)
                                                    : make_field_probe(store, watch);
}

/// Finds the step in which an entity reaches a stage.
std::unique_ptr<Probe> make_life_probe(Store& store, Entity entity, LifeStage stage);

}  // namespace tw::detail
