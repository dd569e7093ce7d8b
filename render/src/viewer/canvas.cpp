#include "viewer/stage_state.hpp"

namespace tw {
namespace {

detail::Rect pixels_of(detail::StageState& stage, std::optional<ViewId> view) {
  if (!view) return {{0, 0}, stage.shape.pixels};
  const detail::OpenView* open = stage.find(*view);
  return open ? detail::viewport_rect(open->view.viewport, stage.shape.pixels, stage.shape.scale) : detail::Rect{};
}

}  // namespace

glm::vec2 Canvas::size() const {
  return glm::vec2(glm::max(pixels_of(*state_, origin_.view).size, 0)) / state_->shape.scale;
}

glm::vec2 Canvas::to_points(glm::vec2 pixel) const {
  return (pixel - glm::vec2(pixels_of(*state_, origin_.view).corner)) / state_->shape.scale;
}

Canvas Canvas::pinned_to(glm::vec3 place) const {
  return {*state_, {origin_.view, detail::CanvasOrigin::Pin::place, {}, place}};
}

Canvas Canvas::pinned_to(Entity entity, glm::vec3 offset) const {
  return {*state_, {origin_.view, detail::CanvasOrigin::Pin::entity, entity, offset}};
}

void Canvas::rect(glm::vec2 corner, glm::vec2 size, Color color) const {
  state_->canvas_commands.list.push_back({origin_, detail::RectCommand{corner, size, color}});
}

void Canvas::outline(glm::vec2 corner, glm::vec2 size, Color color, float width) const {
  state_->canvas_commands.list.push_back({origin_, detail::RectCommand{corner, size, color, width}});
}

void Canvas::line(glm::vec2 from, glm::vec2 to, Color color, float width) const {
  state_->canvas_commands.list.push_back({origin_, detail::LineCommand{from, to, color, width}});
}

void Canvas::circle(glm::vec2 center, float radius, Color color) const {
  state_->canvas_commands.list.push_back({origin_, detail::CircleCommand{center, radius, color}});
}

void Canvas::sprite(glm::vec2 center, Sprite sprite, const SpriteStyle& style) const {
  state_->canvas_commands.list.push_back({origin_, detail::SpriteCommand{center, sprite, style}});
}

void Canvas::text(glm::vec2 position, std::string_view utf8, const TextStyle& style) const {
  detail::CanvasCommands& commands = state_->canvas_commands;
  const detail::TextCommand command{position, commands.text.size(), utf8.size(), commands.styles.size()};
  commands.text += utf8;
  commands.styles.push_back(style);
  commands.list.push_back({origin_, command});
}

}  // namespace tw
