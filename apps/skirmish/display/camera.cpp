#include "skirmish/display/camera.hpp"

#include "skirmish/rules/assets.hpp"
#include "skirmish/rules/battle.hpp"

namespace skirmish {
namespace {

constexpr glm::vec2 largest_minimap(400, 150);

float push(const tw::Stage& stage, tw::Key key, tw::Key arrow) { return stage.held(key) || stage.held(arrow) ? 1 : 0; }

/// The mean z of a side's companies.
float depth_of_army(tw::Stage& stage, Side side) {
  float sum = 0;
  float count = 0;
  stage.each<Company>([&](tw::Entity entity, const Company& company) {
    if (company.side != side) return;
    sum += stage.pose(entity).value_or(tw::Pose{}).position.z;
    ++count;
  });
  return sum / std::max(count, 1.0F);
}

}  // namespace

Camera::Camera(tw::Stage& stage)
    : minimap_(stage.open_view({.border = {230, 225, 205},
                                .steerable = false,
                                .layers = tw::LayerMask::only({ground_layer.order}),
                                .shadows = false})) {
  stage.main_view().background = {28, 34, 40};
  stage.lighting().direction = {0.55F, -0.7F, -0.3F};
  stage.lighting().ambient = {0.36F, 0.38F, 0.44F};
  // One small map with hard edges is enough from above, and a software renderer can afford it.
  stage.lighting().shadow_map_size = 768;
  stage.lighting().shadow_cascades = 1;
  stage.lighting().soft_shadows = false;
}

void Camera::update(tw::Stage& stage, const Terrain& terrain, Side side) {
  using enum tw::Key;
  const glm::vec2 ahead = forward(side);
  const glm::vec3 ahead_3d(ahead.x, 0, ahead.y);
  glm::vec2 pan(push(stage, d, right) - push(stage, a, left), push(stage, s, down) - push(stage, w, up));
  pan *= std::min(stage.frame().dt, 0.1F);
  if (stage.held(tw::MouseButton::middle)) pan -= stage.mouse_motion() / static_cast<float>(stage.size().y);
  focus_ -= pan * ahead.y * distance_;

  constexpr auto button = tw::MouseButton::left;
  const bool jumps =
      (stage.held(button) || stage.pressed(button)) && stage.view_at(stage.press_position(button)) == minimap_;
  if (jumps) focus_ = on_map(stage.ray(stage.cursor(), minimap_).value_or(tw::Ray{}).origin);
  follows_army_ = follows_army_ && !jumps && pan == glm::vec2(0);
  if (follows_army_) {
    const glm::vec2 front = glm::vec2(terrain.width() / 2, depth_of_army(stage, side)) + ahead * 14.0F;
    focus_ = glm::mix(focus_, front, stage.frame().dt > 0 ? std::min(2 * stage.frame().dt, 1.0F) : 1);
  }
  focus_ = terrain.clamp(focus_);
  distance_ = std::clamp(distance_ * tw::exp(-0.12F * stage.wheel().y), 30.0F, 320.0F);

  const glm::vec3 target(focus_.x, 9, focus_.y);
  stage.main_view().eye = tw::Camera{
      target + distance_ * (glm::vec3(0, 0.77F, 0) - 0.64F * ahead_3d), target, {0, 1, 0}, {.field_of_view = 0.6F}};
  stage.lighting().shadow_distance = 1.4F * distance_ + 10;
  stage.main_view().shadows = distance_ < 130;  // From farther away they would not show.

  const glm::vec2 field(terrain.width(), 2 * Terrain::half_depth);
  const glm::vec3 centre(field.x / 2, 0, 0);
  const glm::vec2 size = glm::max(field * std::min(largest_minimap.x / field.x, largest_minimap.y / field.y), 24.0F);
  tw::View& minimap = *stage.view(minimap_);
  minimap.viewport = tw::Viewport::inset(size, {0, 1});
  minimap.eye =
      tw::Camera{centre + glm::vec3(0, 100, 0), centre, ahead_3d, {.orthographic_height = field.x * size.y / size.x}};
}

void Camera::draw_minimap(tw::Stage& stage) const {
  const tw::Canvas map = stage.canvas(minimap_);
  stage.each<Company>([&](tw::Entity entity, const Company& company) {
    if (company.strength() > 0) map.pinned_to(entity).rect({-3, -2}, {6, 4}, color_of(company.side));
  });
  stage.each<Beacon>([&](tw::Entity entity, const Beacon& beacon) {
    map.pinned_to(entity).circle({0, 0}, 6, {20, 20, 20});
    map.pinned_to(entity).circle({0, 0}, 4, color_of(beacon.holder));
  });

  const auto on_minimap = [&](glm::vec2 corner) {
    const glm::vec3 place =
        stage.ray(corner * glm::vec2(stage.size())).value_or(tw::Ray{}).intersect_plane().value_or(glm::vec3(0));
    return map.to_points(stage.to_pixel(place, minimap_).value_or(glm::vec2(0)));
  };
  const std::array corners{on_minimap({0, 0}), on_minimap({1, 0}), on_minimap({1, 1}), on_minimap({0, 1})};
  for (std::size_t i = 0; i < corners.size(); ++i) map.line(corners[i], corners[(i + 1) % corners.size()]);
}

}  // namespace skirmish
