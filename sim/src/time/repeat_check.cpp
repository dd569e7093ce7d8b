#include "time/repeat_check.hpp"

#include <fmt/format.h>

#include <tickwork/sim/replica.hpp>

#include <tickwork/runtime/error.hpp>

#include "values/encoding.hpp"

namespace tw::detail {
namespace {

/// The state so far, and the notices, which a rollback compares too.
Digests::Parts outcome_so_far(Engine& engine) {
  Digests digests = engine.digests();
  const MessageList& notices = engine.effects().notices;
  for (std::size_t i = 0; i < notices.size(); ++i)
    digests.add_value("notices", hash_of_value(notices[i].type(), notices[i].bytes()));
  return digests.parts();
}

/// What varies between the runs of a tick, and must not affect its outcome.
struct Conditions {
  Simd simd;
  std::byte stack_fill;
};

struct Difference {
  std::string system;
  std::string parts;
};

class RepeatCheck {
 public:
  /// Makes the first run.
  RepeatCheck(Engine& engine, const TickInput& input) : engine_(engine), input_(input) {
    run_as_reference();
    jobs_.assign(engine.new_due_jobs().begin(), engine.new_due_jobs().end());
  }

  void require_repeatable() {
    const std::optional<Difference> found = run_again(other_stack_);
    if (!found) {
      require_repeatable_jobs();
      return;
    }
    if (depends_on_stack()) {
      refuse(*found,
             "depends on bytes that it never set: in tick {} they reached {}. Initialise every field. In a type "
             "whose fields Tickwork cannot see, the unused bytes of a union, an optional or a variant count too: "
             "use std::variant for a union, and give the type a `describe_fields`");
    }
    refuse(*found,
           "is not repeatable: in two runs of tick {} it gave different {}. Use tick.random() and tick.time, "
           "keep all state in components and resources, and initialise every field");
  }

  void require_same_with(Simd simd) {
    const std::optional<Difference> found = simd == first_.simd ? std::nullopt : run_again({simd, first_.stack_fill});
    if (!found) return;
    refuse(
        {found->system, fmt::format("{} with {} than with {}", found->parts, to_string(simd), to_string(first_.simd))},
        "depends on the instruction set: in tick {} it gave different {}. Look for a float that is cast to an integer "
        "type which cannot hold it, for std::fma, std::fmin or std::fmax, and for NaN");
  }

  /// Leaves the engine as any tick that throws does.
  void undo() {
    engine_.restore(before_);
    engine_.mark_failed();
  }

 private:
  void run(Conditions conditions, FunctionRef<void(const System&)> after_system) {
    const auto after_step = [&](const StepDone& step) {
      if (step.system) after_system(*step.system);
    };
    const StepObserver observer = after_step;
    const auto choice = engine_.use_simd(conditions.simd);
    const auto filling = engine_.fill_stacks(conditions.stack_fill);
    engine_.run_tick(input_, &observer);
  }

  /// Later runs are compared with this one.
  void run_as_reference() {
    outcomes_.clear();
    run(first_, [this](const System&) { outcomes_.push_back(outcome_so_far(engine_)); });
  }

  /// Discards the first run, because its one-off work, such as initialising a static, leaves different bytes on the
  /// stack.
  bool depends_on_stack() {
    engine_.restore(before_);
    run_as_reference();
    return !run_again(first_) && run_again(other_stack_);
  }

  /// Runs the tick again, and stops at the first difference from the reference.
  std::optional<Difference> run_again(Conditions conditions) {
    std::size_t step = 0;
    std::optional<Difference> found;
    engine_.restore(before_);
    try {
      run(conditions, [&](const System& system) {
        const std::string parts = differing_hashes(outcomes_[step++], outcome_so_far(engine_));
        if (parts.empty()) return;
        found = {system.name(), parts};
        throw Error("the runs differ");
      });
    } catch (const Error&) {
      if (!found) throw;
    }
    return found;
  }

  void require_repeatable_jobs() {
    const std::span<const DueJobRef> again = engine_.new_due_jobs();
    for (std::size_t i = 0; i < std::min(jobs_.size(), again.size()); ++i) {
      const DueJob& job = *jobs_[i];
      if (!are_equal({job.type(), job.result().data()}, {again[i]->type(), again[i]->result().data()})) {
        refuse(
            {job.system(), job.type()->name()},
            "starts a job that is not repeatable: in two runs, one of tick {} gave different {}. Have it compute from "
            "its captures alone");
      }
    }
  }

  [[noreturn]] void refuse(const Difference& found,
                           fmt::format_string<std::int64_t, const std::string&> because) const {
    throw Error(fmt::format("system '{}' {}", found.system,
                            fmt::format(because, before_.progress.moment.tick + 1, found.parts)));
  }

  Engine& engine_;
  const TickInput& input_;
  State before_ = engine_.capture();
  Conditions first_{engine_.simd(), std::byte{}};
  Conditions other_stack_{first_.simd, ~first_.stack_fill};
  std::vector<Digests::Parts> outcomes_;
  std::vector<DueJobRef> jobs_;
};

}  // namespace

void run_checked_tick(Engine& engine, const TickInput& input) {
  RepeatCheck check(engine, input);
  try {
    check.require_repeatable();
    for (const Simd simd : {Simd::baseline, Simd::avx2, Simd::avx512}) {
      if (is_supported(simd)) check.require_same_with(simd);
    }
  } catch (...) {
    check.undo();
    throw;
  }
}

}  // namespace tw::detail
