#pragma once

#include <map>

#include <tickwork/sim/inspector.hpp>

#include "inspector/probe.hpp"

namespace tw::detail {

/// Runs probes over the ticks that are stepped. Its functions are called as those of a `TimeListener` are.
class Breakpoints {
 public:
  using OnHit = std::function<void(const FieldChange&)>;

  Breakpoint add(std::unique_ptr<Probe> probe, OnHit on_hit);

  /// Removes the breakpoints whose handles are gone. Returns whether any are left.
  bool prune();

  /// `present` is the tick before the one that begins.
  void begin_tick(std::int64_t present);
  void after_step(const StepDone& step);
  void end_tick(std::int64_t tick, std::optional<std::int64_t> confirmed);
  void note_jump();

  /// Calls back with what the last tick has found. A callback may add and drop breakpoints, and step.
  void report();

 private:
  struct Entry {
    std::weak_ptr<const OnHit> on_hit;
    std::unique_ptr<Probe> probe;
    // What was reported, by tick, for the ticks that a match may still correct.
    std::map<std::int64_t, std::string> reported{};
    bool is_current = true;  // The probe has seen the end of the present tick.
  };
  struct Hit {
    std::weak_ptr<const OnHit> on_hit;
    FieldChange change;
  };

  void collect(Entry& entry, std::int64_t tick, bool in_match = false);

  std::vector<Entry> entries_;
  std::vector<Hit> hits_;
  bool in_tick_ = false;
};

}  // namespace tw::detail
