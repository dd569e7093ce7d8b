#include <algorithm>

#include <tickwork/runtime/loop.hpp>

#include "viewer/stage_state.hpp"

namespace tw {
namespace {

void request(detail::StageState& stage, std::atomic<bool>& setting, bool value) {
  if (setting.exchange(value) != value) stage.surface.wake();
}

}  // namespace

detail::OpenView* detail::StageState::find(ViewId id) {
  const auto found = std::ranges::find(views, id, &OpenView::id);
  return found == views.end() ? nullptr : &*found;
}

View& Stage::main_view() { return state_->views.front().view; }

ViewId Stage::open_view(const View& view) {
  state_->views.push_back({ViewId{++state_->last_view_id}, view});
  return state_->views.back().id;
}

View* Stage::view(ViewId id) {
  detail::OpenView* open = state_->find(id);
  return open ? &open->view : nullptr;
}

void Stage::close_view(ViewId id) {
  if (id != ViewId::main) std::erase_if(state_->views, [id](const detail::OpenView& open) { return open.id == id; });
}

Lighting& Stage::lighting() { return state_->lighting; }

Canvas Stage::canvas() { return {*state_, {}}; }

Canvas Stage::canvas(ViewId id) { return {*state_, {id}}; }

void Stage::mark(Entity entity, Color color) {
  state_->marked = entity;
  state_->mark_color = color;
}

void Stage::draw_line(glm::vec3 from, glm::vec3 to, Color color) {
  state_->lines.insert(state_->lines.end(), {{from, color}, {to, color}});
}

void Stage::invalidate(glm::ivec2 corner, glm::ivec2 size) {
  const auto in_reach = [](glm::dvec2 pixel) { return glm::clamp(pixel, 0.0, 1e9); };
  state_->invalid.push_back(detail::Rect::between(in_reach(corner), in_reach(glm::dvec2(corner) + glm::dvec2(size))));
}

void Stage::invalidate() { invalidate({0, 0}, glm::ivec2(INT32_MAX)); }

void Stage::outline_damage(bool outline) { state_->outline_damage = outline; }

const Frame& Stage::frame() const { return state_->frame; }

std::optional<Pose> Stage::pose(Entity entity) {
  if (!frame().snapshot) return std::nullopt;
  return locator().pose(*frame().snapshot, entity, frame().alpha);
}

glm::ivec2 Stage::size() const { return state_->shape.pixels; }

float Stage::content_scale() const { return state_->shape.scale; }

void Stage::capture_input(bool capture) { request(*state_, state_->requests.input_captured, capture); }

void Stage::capture_cursor(bool capture) { request(*state_, state_->requests.cursor_captured, capture); }

bool Stage::cursor_captured() const { return state_->requests.cursor_captured; }

void Stage::set_fullscreen(bool fullscreen) { request(*state_, state_->requests.fullscreen, fullscreen); }

bool Stage::fullscreen() const { return state_->requests.fullscreen; }

void Stage::set_title(std::string_view utf8) {
  const std::scoped_lock lock(state_->requests.title_mutex);
  if (state_->requests.title == utf8) return;
  state_->requests.title = utf8;
  state_->surface.wake();
}

void Stage::show_overlay(bool show) { state_->overlay_shown = show; }

bool Stage::overlay_shown() const { return state_->overlay_shown; }

void Stage::save_screenshot() { state_->screenshot_wanted = true; }

Loop* Stage::loop() { return state_->loop; }

bool Stage::post(Message command) { return state_->loop != nullptr && state_->loop->input().post(command); }

Locator& Stage::locator() { return state_->locator; }

}  // namespace tw
