#pragma once

#include <tickwork/sim/simulation.hpp>

#include "input_reader.hpp"
#include "schedule/schedule.hpp"
#include "time/state.hpp"
#include "time/tick_input.hpp"
#include "world/state_hash.hpp"

namespace tw::detail {

/// A world and its systems, as a function from one state and one input to the next state. It knows nothing of where
/// input comes from, and does nothing to the outside.
class Engine {
 public:
  Engine(World& world, Store& store, const SimulationOptions& options);
  ~Engine() { context_.warnings->drop_handler(); }

  Store& store() const { return context_.store; }
  Jobs& jobs() { return jobs_; }
  Schedule& schedule() { return schedule_; }
  Simd simd() const { return context_.simd; }
  [[nodiscard]] ScopedValue<Simd> use_simd(Simd simd) { return {context_.simd, simd}; }
  [[nodiscard]] ScopedValue<std::optional<std::byte>> fill_stacks(std::byte value) {
    return {context_.stack_fill, value};
  }
  const Progress& progress() const { return progress_; }
  std::int64_t present() const { return progress_.moment.tick; }
  const Input& input() const { return input_; }

  /// The side effects that the last tick requested.
  Effects& effects() { return context_.effects; }

  /// The jobs with a due tick among those effects, in order. The caller may replace each with an equal job that has
  /// already begun.
  std::span<DueJobRef> new_due_jobs() { return std::span(due_jobs_).last(new_due_jobs_); }

  const std::shared_ptr<Warnings>& warnings() const { return context_.warnings; }

  /// Each resource as it was before the first tick or load after it was added.
  std::span<const State::ResourceValue> initial_resources();

  /// Whether the last tick threw, and left the world half way.
  bool failed() const { return failed_; }
  void mark_failed() { failed_ = true; }

  /// These throw an error which says that `what` cannot be done. The first throws inside a system, the second also
  /// after a failed tick, and the third if `capture` would miss some state.
  void require_between_ticks(std::string_view what) const;
  void require_whole(std::string_view what) const;
  void require_capturable(std::string_view what);

  /// Why `capture` would miss some state, as the end of a sentence such as "history cannot cover...". Empty if it would
  /// miss none.
  std::string obstacle_to_capture();

  /// The outcome of each system in the present tick, in the order of registration. There is none if the tick was
  /// restored instead of run.
  using Runs = std::optional<std::vector<SystemRun>>;
  Runs last_runs();
  bool has_last_runs() const { return runs_ != RunsSource::none; }

  /// Gives a restored tick the outcomes that it had when it ran.
  void set_last_runs(Runs runs);

  /// Whether systems are timed even with no profiler.
  bool& timed() { return context_.timed; }

  /// With an observer, the systems run one at a time.
  void run_tick(const TickInput& input, const StepObserver* observer = nullptr);

  State capture();

  /// A resource that `state` lacks keeps its value. If a resource's `load` throws, the engine is left as failed.
  void restore(const State& state);

  Digests digests(bool format_1 = false);

 private:
  /// Where `last_runs` finds its answer: in the systems, with or without times, or in `given_runs_`.
  enum class RunsSource : std::uint8_t { none, untimed, timed, given };

  void take_input(const MessageList& messages, const StepObserver* observer);
  void deliver_due_jobs();
  void take_due_jobs();
  void trim_memory();

  Jobs jobs_;
  Context context_;
  Schedule schedule_;
  Input& input_;
  InputReader input_reader_;
  Progress progress_;
  std::vector<DueJobRef> due_jobs_;  // In the order in which they were requested.
  std::size_t new_due_jobs_ = 0;
  std::vector<State::ResourceValue> initial_resources_;
  std::size_t resources_seen_ = 0;
  FreeIdHasher free_id_hasher_;
  std::uint64_t ticks_run_ = 0;
  bool failed_ = false;
  RunsSource runs_ = RunsSource::none;
  std::vector<SystemRun> given_runs_;
};

}  // namespace tw::detail
