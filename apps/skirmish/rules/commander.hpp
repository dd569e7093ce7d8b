// The computer's tactics. It knows only what each company's scouts do.
#pragma once

#include "skirmish/rules/army.hpp"

namespace skirmish {

/// It waits five seconds at the start of a battle, and then attends to each company once in five. A human can be
/// quicker.
inline bool is_turn_of(tw::Entity company, std::int64_t ticks_into_battle) {
  constexpr std::int64_t period = 150;
  return ticks_into_battle >= period && (ticks_into_battle + std::int64_t{company.index} * 7) % period == 0;
}

Order choose_order(tw::Entity entity, const Company& company, const Scouting& scouting, const Orders& orders,
                   tw::Random random);

}  // namespace skirmish
