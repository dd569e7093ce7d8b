#include "schedule/mistakes.hpp"

#include <fmt/format.h>

namespace tw::detail {

void warn_of_fused_arithmetic(const Routine& routine, Context& context) {
  if (!routine.fuses_arithmetic()) return;
  context.warnings.give(
      "this program's compiler fuses multiplications and additions, so code that its systems call may give other bits "
      "than in another build: use -ffp-contract=off and no -ffast-math, and with GCC 12.1 or 12.2 either drop the FMA "
      "flags (-mfma, -march) or add -fno-tree-vectorize");
}

void warn_of_namesakes(const System& system, Context& context) {
  for (const Use& use : system.uses()) {
    if (use.kind != Use::Kind::component) continue;
    const TypeId in_world = context.store.types.named(use.type->name());
    if (!in_world || in_world == use.type) continue;
    context.warnings.give(
        fmt::format("system '{}' takes a {} that is not the world's type of that name, and so matches no entity by it: "
                    "define the type once, outside any anonymous namespace",
                    system.name(), use.type->name()));
  }
}

void warn_of_event_taken_as_component(TypeId event, const std::deque<System>& systems, Context& context) {
  if (context.store.entities.tables().components().find(event)) return;
  const auto takes_it = [event](const Use& use) { return use.kind == Use::Kind::component && use.type == event; };
  for (const System& system : systems) {
    if (std::ranges::none_of(system.uses(), takes_it)) continue;
    context.warnings.give(fmt::format(
        "system '{0}' takes {1} as a component, but it is an event that no entity has: take tw::Events<{1}>",
        system.name(), event->name()));
  }
}

}  // namespace tw::detail
