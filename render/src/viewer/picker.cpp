#include "viewer/picker.hpp"

#include <glm/geometric.hpp>

namespace tw::detail {
namespace {

/// How many points the mouse may slip in a click.
constexpr float click_slop = 4;

}  // namespace

DrawnFrame& Picker::record_frame(const Frame& frame) {
  DrawnFrame& drawn = drawn_[++serial_ % drawn_.size()];
  drawn.serial = serial_;
  drawn.frame = frame;
  return drawn;
}

void Picker::handle_event(Message event, float scale) {
  if (const auto press = event.as<ScenePress>()) {
    clicks_.push_back({.press = *press, .released = press->aimed});
  } else if (const auto move = event.as<MouseEvent>()) {
    for (Gesture& click : clicks_) click.travel += click.released ? glm::vec2(0) : move->motion;
    std::erase_if(clicks_, [&](const Gesture& click) { return glm::length(click.travel) > click_slop * scale; });
  } else if (const auto change = event.as<ButtonEvent>(); change && !change->down) {
    for (Gesture& click : clicks_) click.released = click.released || change->button == click.press.button;
  }
}

// Searches the views from the top down, passing through each that is transparent at that pixel.
std::optional<Hit> Picker::pick(Renderer& renderer, const DrawnFrame& drawn, glm::ivec2 pixel) {
  std::optional<Hit> hit;
  for (std::size_t above = drawn.views.size(); above > 0; --above) {
    const RenderView& view = drawn.views[above - 1];
    if (!view.projection.rect.contains(pixel)) continue;
    if (!view.inside().contains(pixel)) return std::nullopt;
    hit = renderer.pick(drawn.frame, view, pixel);
    if (hit->entity || !view.clear()) break;
  }
  return hit;
}

void Picker::pick_new_clicks(Renderer& renderer) {
  for (Gesture& click : clicks_) {
    if (std::exchange(click.picked, true)) continue;
    const DrawnFrame& seen = click.press.shown >= serial_ ? latest() : drawn_[(serial_ - 1) % drawn_.size()];
    click.hit = pick(renderer, seen, glm::floor(click.press.pixel));
  }
}

void Picker::take_clicks(FunctionRef<void(const ScenePress&, const std::optional<Hit>&)> report) {
  drawn_[(serial_ + 1) % drawn_.size()].frame = {};
  for (auto click = clicks_.begin(); click != clicks_.end();) {
    if (!click->picked || !click->released) {
      ++click;
      continue;
    }
    const Gesture done = *click;
    click = clicks_.erase(click);
    report(done.press, done.hit);
  }
}

}  // namespace tw::detail
