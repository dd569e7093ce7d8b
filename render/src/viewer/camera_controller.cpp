#include "viewer/camera_controller.hpp"

#include "viewer/cameras.hpp"

namespace tw::detail {
namespace {

/// Returns the topmost view at `pixel`, skipping any view that is transparent and cannot be steered.
std::optional<ViewId> view_to_steer(StageState& stage, std::span<const RenderView> views, glm::ivec2 pixel) {
  std::optional<ViewId> top;
  for (const RenderView& view : views) {
    const OpenView* open = stage.find(view.id);
    if (open && view.projection.rect.contains(pixel) && (open->view.steerable || !view.clear())) top = view.id;
  }
  return top;
}

void steer_view(StageState& stage, std::optional<ViewId> id, Steering steering, glm::vec2 cursor) {
  OpenView* open = id ? stage.find(*id) : nullptr;
  if (!open || !open->view.steerable || stage.requests.cursor_captured) return;
  if (auto* camera = std::get_if<Camera2D>(&open->view.eye)) {
    const Rect rect = viewport_rect(open->view.viewport, stage.shape.pixels, stage.shape.scale);
    if (!rect.empty()) steer(*camera, make_projection(*camera, rect), steering, cursor);
  } else {
    steer(open->view.eye, {steering.drag / stage.shape.scale, steering.wheel});
  }
}

}  // namespace

void CameraController::handle_event(Message event, StageState& stage, std::span<const RenderView> views) {
  if (const auto press = event.as<ScenePress>(); press && press->button == MouseButton::left) {
    dragged_ = view_to_steer(stage, views, press->pixel);
  } else if (const auto change = event.as<ButtonEvent>()) {
    if (change->button == MouseButton::left && !change->down) dragged_.reset();
  } else if (const auto move = event.as<MouseEvent>()) {
    cursor_ = move->position;
    steer_view(stage, dragged_, {.drag = move->motion}, cursor_);
  } else if (const auto wheel = event.as<WheelEvent>()) {
    steer_view(stage, view_to_steer(stage, views, cursor_), {.wheel = wheel->turn.y}, cursor_);
  }
}

}  // namespace tw::detail
