#pragma once

#include <tickwork/render.hpp>

#include "skirmish/rules/army.hpp"

namespace skirmish {

/// The main view and the minimap. Both look from behind the player's own army.
class Camera {
 public:
  explicit Camera(tw::Stage& stage);

  /// The keys, the wheel and a middle drag move it, and so does the left button on the minimap.
  void update(tw::Stage& stage, const Terrain& terrain, Side side);

  /// Marks the companies, the beacons and what the main view shows.
  void draw_minimap(tw::Stage& stage) const;

  tw::ViewId minimap() const { return minimap_; }
  glm::vec2 focus() const { return focus_; }
  float distance() const { return distance_; }

 private:
  tw::ViewId minimap_;
  bool follows_army_ = true;  // Until the player first moves it.
  glm::vec2 focus_{0, 0};
  float distance_ = 66;
};

}  // namespace skirmish
