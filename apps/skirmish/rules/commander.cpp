#include "skirmish/rules/commander.hpp"

#include "skirmish/rules/battle.hpp"

namespace skirmish {

Order choose_order(tw::Entity entity, const Company& company, const Scouting& scouting, const Orders& orders,
                   tw::Random random) {
  const bool is_engaged = scouting.enemy_distance < 14;
  if (!is_engaged && company.strength() > 0 && company.strength() * 5 < company.size) return {entity, company.camp};
  if (!is_engaged && company.kind == Kind::rider && scouting.prey) return {.company = entity, .target = scouting.prey};
  if (scouting.enemy_distance < (company.kind == Kind::archer ? 40.0F : 24.0F))
    return {.company = entity, .target = scouting.enemy};

  const bool is_on_its_way =
      !orders.queue.empty() && glm::distance(orders.queue.front().goal, scouting.objective) < Beacon::radius;
  if (is_on_its_way) return {entity, orders.queue.front().goal};
  return {entity, scouting.objective + glm::vec2(random.direction_2d()) * (0.7F * Beacon::radius)};
}

}  // namespace skirmish
