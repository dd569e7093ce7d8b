#include "time/repeat_check.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

void run_tick_twice(Engine& engine, const TickInput& input) {
  const State before = engine.capture();
  std::vector<Digests::Parts> first_run;
  const auto note = [&](const System&) { first_run.push_back(engine.digests().parts()); };
  const Schedule::Observer noting = note;
  engine.run_tick(input, &noting);
  engine.restore(before);

  std::size_t step = 0;
  const auto compare = [&](const System& system) {
    const std::string parts = differing_parts(first_run[step++], engine.digests().parts());
    if (parts.empty()) return;
    throw Error(
        fmt::format("system '{}' is not repeatable: in two runs of tick {} it gave different {}. Use tick.random() and "
                    "tick.time, and keep all state in components and resources",
                    system.name(), before.progress.moment.tick + 1, parts));
  };
  const Schedule::Observer comparing = compare;
  engine.run_tick(input, &comparing);
}

}  // namespace tw::detail
