#include "viewer/steering.hpp"

#include "scene/cameras.hpp"

namespace tw::detail {
namespace {

std::optional<ViewId> view_at(std::span<const Shot> shots, glm::ivec2 pixel) {
  const Shot* shot = shot_at(shots, pixel);
  return shot ? std::optional(shot->id) : std::nullopt;
}

void steer_view(StageState& stage, std::optional<ViewId> id, Steering steering, glm::vec2 cursor) {
  OpenView* open = id ? stage.find(*id) : nullptr;
  if (!open || !open->view.steerable || stage.wishes.cursor_captured) return;
  if (auto* camera = std::get_if<Camera2D>(&open->view.eye)) {
    const Rect rect = place(open->view.viewport, stage.shape.pixels, stage.shape.scale);
    if (!rect.empty()) steer(*camera, focus(*camera, rect), steering, cursor);
  } else {
    steer(open->view.eye, {steering.drag / stage.shape.scale, steering.wheel});
  }
}

}  // namespace

void MouseSteering::hear(Message event, StageState& stage, std::span<const Shot> shots) {
  if (const auto press = event.as<ScenePress>(); press && press->button == MouseButton::left) {
    dragged_ = view_at(shots, press->pixel);
  } else if (const auto change = event.as<ButtonEvent>()) {
    if (change->button == MouseButton::left && !change->down) dragged_.reset();
  } else if (const auto move = event.as<MouseEvent>()) {
    cursor_ = move->position;
    steer_view(stage, dragged_, {.drag = move->motion}, cursor_);
  } else if (const auto wheel = event.as<WheelEvent>()) {
    steer_view(stage, view_at(shots, cursor_), {.wheel = wheel->turn.y}, cursor_);
  }
}

}  // namespace tw::detail
