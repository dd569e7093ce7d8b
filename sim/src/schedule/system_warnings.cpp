#include "schedule/system_warnings.hpp"

#include <fmt/format.h>

namespace tw::detail {
namespace {

/// A window posts these whether they are wanted or not.
constexpr std::array window_events{type_id<ButtonEvent>, type_id<MouseEvent>, type_id<WheelEvent>,
                                   type_id<TextEvent>,   type_id<AxisEvent>,  type_id<PickEvent>};

}  // namespace

void warn_of_fused_arithmetic(const Routine& routine, Context& context) {
  if (!routine.fuses_arithmetic()) return;
  context.warnings->give(
      "this program's compiler fuses multiplications and additions, so code that its systems call may give other bits "
      "than in another build: use -ffp-contract=off and no -ffast-math, and with GCC 12.1 or 12.2 either drop the FMA "
      "flags (-mfma, -march) or add -fno-tree-vectorize");
}

void warn_of_name_clashes(const System& system, Context& context) {
  for (const Use& use : system.uses()) {
    if (use.kind != Use::Kind::component) continue;
    const TypeId in_world = context.store.types.named(use.type->name());
    if (!in_world || in_world == use.type) continue;
    context.warnings->give(
        fmt::format("system '{}' takes a {} that is not the world's type of that name, and so matches no entity by it: "
                    "define the type once, outside any anonymous namespace",
                    system.name(), use.type->name()));
  }
}

void warn_of_shared_random(const System& system, Context& context) {
  context.warnings->give(
      fmt::format("system '{}' calls tick.random() for each entity, and so gives them all the same numbers: write "
                  "tick.random(entity), or tick.random(tw::Entity{{}}) if that is meant",
                  system.name()));
}

void warn_of_unread_event(TypeId event, const std::deque<System>& systems, Context& context) {
  const auto takes_it = [event](const Use& use) { return use.kind == Use::Kind::component && use.type == event; };
  const auto misreader =
      std::ranges::find_if(systems, [&](const System& system) { return std::ranges::any_of(system.uses(), takes_it); });
  if (misreader != systems.end() && context.store.entities.tables().components().find(event) == nullptr) {
    context.warnings->give(fmt::format(
        "system '{0}' takes {1} as a component, but it is an event that no entity has: take tw::Events<{1}>",
        misreader->name(), event->name()));
  } else if (std::ranges::count(window_events, event) == 0) {
    context.warnings->give(
        fmt::format("{0} is sent, posted or returned by a job, but no system reads it: take tw::Events<{0}> in one",
                    event->name()));
  }
}

}  // namespace tw::detail
