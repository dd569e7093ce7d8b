#include "time/repeat_check.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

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

std::string complaint(const System& system, std::int64_t tick, const std::string& parts, Simd own, Simd other) {
  if (own == other) {
    return fmt::format(
        "system '{}' is not repeatable: in two runs of tick {} it gave different {}. Use tick.random() and tick.time, "
        "and keep all state in components and resources",
        system.name(), tick, parts);
  }
  return fmt::format(
      "system '{}' depends on the instruction set: in tick {} it gave different {} with {} than with {}. Look for a "
      "float that is cast to an integer type which cannot hold it, for std::fmin or std::fmax, and for NaN",
      system.name(), tick, parts, to_string(other), to_string(own));
}

}  // namespace

void run_checked_tick(Engine& engine, const TickInput& input) {
  const State before = engine.capture();
  std::vector<Digests::Parts> first_run;
  const auto note = [&](const System&) { first_run.push_back(outcome_so_far(engine)); };
  const Schedule::Observer noting = note;
  engine.run_tick(input, &noting);

  const Simd own = engine.simd();
  const auto run_again = [&](Simd simd) {
    std::size_t step = 0;
    const auto compare = [&](const System& system) {
      const std::string parts = differing_parts(first_run[step++], outcome_so_far(engine));
      if (!parts.empty()) throw Error(complaint(system, before.progress.moment.tick + 1, parts, own, simd));
    };
    const Schedule::Observer comparing = compare;
    const auto choice = engine.use_simd(simd);
    engine.restore(before);
    engine.run_tick(input, &comparing);
  };
  run_again(own);
  for (const Simd other : {Simd::baseline, Simd::avx2, Simd::avx512}) {
    if (other != own && is_supported(other)) run_again(other);
  }
}

}  // namespace tw::detail
