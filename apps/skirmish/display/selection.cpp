#include "skirmish/display/selection.hpp"

namespace skirmish {
namespace {

constexpr auto left = tw::MouseButton::left;
constexpr auto right = tw::MouseButton::right;

bool holds_shift(const tw::Stage& stage) { return stage.held(tw::Key::left_shift) || stage.held(tw::Key::right_shift); }

/// The company of the enemy soldier who is nearest to `place`, if one is close enough to have been meant.
tw::Entity enemy_at(const tw::Stage& stage, glm::vec2 place, Side side) {
  tw::Entity enemy;
  float nearest = 3;
  stage.each<Soldier, tw::Position>([&](tw::Entity, const Soldier& soldier, const tw::Position& position) {
    if (soldier.side == side || glm::distance(on_map(position), place) > nearest) return;
    nearest = glm::distance(on_map(position), place);
    enemy = soldier.company;
  });
  return enemy;
}

}  // namespace

void Selection::update(tw::Stage& stage, Side side) {
  seconds_to_mark_ -= stage.frame().dt;
  if (stage.pressed(left)) dragging_ = stage.view_at(stage.press_position(left)) == tw::ViewId::main;
  if (!stage.held(left) && std::exchange(dragging_, false)) choose_in_box(stage);
  choose_by_keys(stage);
  std::erase_if(companies_, [&](tw::Entity entity) {
    const auto* company = stage.get<Company>(entity);
    return !company || company->side != side;
  });

  if (!stage.pressed(right) || companies_.empty()) return;
  const tw::Hit hit = stage.pick(stage.press_position(right)).value_or(tw::Hit{});
  const std::optional<glm::vec3> place = hit.position ? hit.position : hit.ray.intersect_plane();
  if (!place) return;
  give_order(stage, on_map(*place), side);
  clicked_ = *place;
  seconds_to_mark_ = 1;
}

void Selection::choose_in_box(tw::Stage& stage) {
  const glm::vec2 from = stage.press_position(left);
  const glm::vec2 to = stage.release_position(left);
  const float slack = 10 * stage.content_scale();  // It makes a click a small box.
  if (!holds_shift(stage)) companies_.clear();
  for (const tw::Entity entity : stage.entities_in(glm::min(from, to) - slack, glm::max(from, to) + slack)) {
    const auto* soldier = stage.get<Soldier>(entity);
    companies_.insert(soldier ? soldier->company : entity);
  }
}

void Selection::choose_by_keys(tw::Stage& stage) {
  constexpr std::array keys{tw::Key::digit_1, tw::Key::digit_2, tw::Key::digit_3};
  const auto is_asked_for = [&](Kind kind) { return stage.pressed(keys[index(kind)]) || stage.pressed(tw::Key::tab); };
  if (std::ranges::none_of(kinds, is_asked_for)) return;
  if (!holds_shift(stage)) companies_.clear();
  stage.each<Company>([&](tw::Entity entity, const Company& company) {
    if (is_asked_for(company.kind)) companies_.insert(entity);
  });
}

/// A group that marches keeps its shape, and closes up if it is scattered or would stand in a lake.
void Selection::give_order(tw::Stage& stage, glm::vec2 place, Side side) const {
  const auto place_of = [&](tw::Entity company) { return on_map(*stage.get<tw::Position>(company)); };
  const auto count = static_cast<float>(companies_.size());
  glm::vec2 centre(0);
  for (const tw::Entity company : companies_) centre += place_of(company) / count;
  const float radius = 7 * std::sqrt(count);
  float spread = radius;
  for (const tw::Entity company : companies_) spread = std::max(spread, glm::distance(place_of(company), centre));

  const tw::Entity target = enemy_at(stage, place, side);
  for (const tw::Entity company : companies_) {
    glm::vec2 offset = (place_of(company) - centre) * (radius / spread);
    for (int tries = 0; tries < 8 && stage.resource<Terrain>()->ground(place + offset).y < 1; ++tries) offset *= 0.85F;
    stage.post(Order{company, place + offset, target, holds_shift(stage)});
  }
}

void Selection::draw(tw::Stage& stage, const Terrain& terrain) const {
  const tw::Canvas canvas = stage.canvas(tw::ViewId::main);
  const glm::vec2 corner = canvas.to_points(stage.press_position(left));
  if (dragging_) canvas.outline(corner, canvas.to_points(stage.cursor()) - corner, {255, 255, 160});
  if (seconds_to_mark_ > 0) canvas.pinned_to(clicked_).outline({-9, -9}, {18, 18}, {255, 255, 255}, 3);

  for (const tw::Entity company : companies_) {
    const auto* orders = stage.get<Orders>(company);
    if (!orders) continue;
    const auto over = [&](glm::vec2 place) { return terrain.ground(place) + glm::vec3(0, 1, 0); };
    glm::vec3 from = over(on_map(*stage.get<tw::Position>(company)));
    for (const glm::vec2 waypoint : orders->path)
      stage.draw_line(std::exchange(from, over(waypoint)), over(waypoint), {255, 255, 160});
    for (const Order& order : orders->queue) {
      const tw::Color color = order.target ? tw::Color{255, 140, 30} : tw::Color{255, 255, 160};
      stage.draw_line(std::exchange(from, over(order.goal)), over(order.goal), color);
      canvas.pinned_to(from).circle({0, 0}, 4, color);
    }
  }
}

}  // namespace skirmish
