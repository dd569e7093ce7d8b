#include <algorithm>
#include <cmath>
#include <utility>

#include "input/bindings.hpp"

namespace tw::detail {

bool ActionMapper::advance(const MessageList& messages) {
  bool changed = refresh_table();
  if (changed) evaluate();
  for (std::size_t i = 0; i < messages.size(); ++i) {
    if (!apply_event(messages[i])) continue;
    evaluate();  // After each event, so that a tap within the tick counts.
    changed = true;
  }
  if (changed || sample_.serial != 0) take_sample();
  return changed;
}

bool ActionMapper::refresh_table() {
  const std::shared_ptr<const BindingTable> table = bindings_.shared_->read();
  return std::exchange(table_, table) != table;
}

bool ActionMapper::apply_event(Message message) {
  if (const auto event = message.as<ButtonEvent>(); event && event->button.code < held_.size()) {
    held_[event->button.code] = event->down;
    return true;
  }
  const auto event = message.as<AxisEvent>();
  if (!event || event->pad >= max_pads || event->axis > PadAxis::right_trigger) return false;
  axes_[event->pad][static_cast<std::size_t>(event->axis)] = std::isnan(event->value) ? 0 : event->value;
  return true;
}

float ActionMapper::value_of(const Binding& binding) const {
  if (const auto* button = std::get_if<Button>(&binding.control)) return held_[button->code] ? binding.scale : 0;
  const float push = axes_[binding.pad][static_cast<std::size_t>(std::get<PadAxis>(binding.control))];
  const float travel = std::clamp((std::abs(push) - binding.dead_zone) / (1 - binding.dead_zone), 0.0F, 1.0F);
  return std::copysign(travel, push) * binding.scale;
}

void ActionMapper::evaluate() {
  for (const auto& [name, controls] : *table_) {
    float least = 0;
    float most = 0;
    for (const Binding& binding : controls) {
      const float given = std::clamp(value_of(binding), -1.0F, 1.0F);
      least = std::min(least, given);
      most = std::max(most, given);
    }
    const auto value = static_cast<std::int16_t>(std::lround((least + most) * ActionSample::full));
    ActionState& state = action_states_[name];
    if (std::exchange(state.value, value) <= 0 && value > 0) ++state.presses;
  }
}

void ActionMapper::take_sample() {
  ActionSample sample;
  for (auto& [name, state] : action_states_) {
    const bool held = state.value > 0;
    const int taps = std::min(state.presses - (held && !state.was_held ? 1 : 0), UINT16_MAX);
    if (state.value != 0 || taps > 0) sample.entries.push_back({name, state.value, static_cast<std::uint16_t>(taps)});
    if (taps > 0) sample.serial = sample_.serial == 1 ? 2 : 1;
    state = {held, state.value};
  }
  sample_ = std::move(sample);
}

}  // namespace tw::detail
