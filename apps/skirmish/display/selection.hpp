#pragma once

#include <set>

#include <tickwork/render.hpp>

#include "skirmish/rules/army.hpp"

namespace skirmish {

/// The companies that the player has chosen. It belongs to the display, so only the orders reach the simulation.
class Selection {
 public:
  /// The left button and the keys choose among the companies of `side`. The right button gives those an order.
  void update(tw::Stage& stage, Side side);

  /// Draws the box that is being dragged, and the way that each chosen company is to go.
  void draw(tw::Stage& stage, const Terrain& terrain) const;

  bool contains(tw::Entity company) const { return companies_.contains(company); }

 private:
  void choose_in_box(tw::Stage& stage);
  void choose_by_keys(tw::Stage& stage);
  void give_order(tw::Stage& stage, glm::vec2 place, Side side) const;

  std::set<tw::Entity> companies_;
  bool dragging_ = false;
  glm::vec3 clicked_{0, 0, 0};  // The last order is marked at once, as in a pause it waits for the next tick.
  float seconds_to_mark_ = 0;
};

}  // namespace skirmish
