#include "viewer/picker.hpp"

#include <glm/geometric.hpp>

#include "viewer/director.hpp"

namespace tw::detail {
namespace {

/// How many points the mouse may slip in a click.
constexpr float click_slop = 4;

}  // namespace

DrawnFrame& Picker::remember(const Frame& frame) {
  DrawnFrame& drawn = drawn_[++serial_ % drawn_.size()];
  drawn.serial = serial_;
  drawn.frame = frame;
  return drawn;
}

void Picker::hear(Message event, float scale) {
  if (const auto press = event.as<ScenePress>()) {
    clicks_.push_back({.press = *press, .released = press->aimed});
  } else if (const auto move = event.as<MouseEvent>()) {
    for (Click& click : clicks_) click.travel += click.released ? glm::vec2(0) : move->motion;
    std::erase_if(clicks_, [&](const Click& click) { return glm::length(click.travel) > click_slop * scale; });
  } else if (const auto change = event.as<ButtonEvent>(); change && !change->down) {
    for (Click& click : clicks_) click.released = click.released || change->button == click.press.button;
  }
}

bool Picker::begin_pick(Renderer& renderer, std::size_t slot, const DrawnFrame& drawn, glm::ivec2 pixel) {
  const Shot* shot = shot_at(drawn.shots, pixel);
  if (shot == nullptr || !shot->optics.rect.grown(-shot->border_width).contains(pixel)) return false;
  renderer.begin_pick(slot, drawn.frame, *shot, pixel);
  return true;
}

bool Picker::begin_picks(Renderer& renderer) {
  std::size_t slots = 0;
  for (Click& click : clicks_) {
    if (click.found || slots == PickBuffer::capacity) continue;
    const DrawnFrame& seen = click.press.shown >= serial_ ? latest() : drawn_[(serial_ - 1) % drawn_.size()];
    if (begin_pick(renderer, slots, seen, click.press.pixel)) {
      click.slot = slots++;
    } else {
      click.found = Entity{};
    }
  }
  return slots > 0;
}

void Picker::finish_picks(const Renderer& renderer, FunctionRef<void(const PickEvent&)> report) {
  for (Click& click : clicks_) {
    if (const auto slot = std::exchange(click.slot, std::nullopt)) click.found = renderer.picked(*slot);
  }
  drawn_[(serial_ + 1) % drawn_.size()].frame = {};
  for (auto click = clicks_.begin(); click != clicks_.end();) {
    if (!click->found || !click->released) {
      ++click;
      continue;
    }
    const PickEvent pick{click->found.value_or(Entity{}), click->press.button};
    click = clicks_.erase(click);
    report(pick);
  }
}

}  // namespace tw::detail
