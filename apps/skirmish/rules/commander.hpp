// The computer's tactics. It knows only what each company's scouts do.
#pragma once

#include "skirmish/rules/army.hpp"

namespace skirmish {

/// It attends to each company once in five seconds, which leaves a human the chance to be quicker.
inline bool is_turn_of(tw::Entity company, std::int64_t tick) {
  return (tick + std::int64_t{company.index} * 7) % 150 == 0;
}

Order choose_order(tw::Entity entity, const Company& company, const Scouting& scouting, const Orders& orders,
                   tw::Random random);

}  // namespace skirmish
