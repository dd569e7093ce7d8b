#include "overlay/inspector/time_bar.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "overlay/inspector/widgets.hpp"

namespace tw::detail {

void TimeBar::show(Loop* loop) {
  const InspectorReport& report = link_.report();
  const bool paused = loop != nullptr && loop->status().paused;
  if (!paused && !report.in_match) step_.reset();
  ImGui::BeginDisabled(report.in_match);
  show_ticks(report.in_match ? nullptr : loop, paused);
  ImGui::EndDisabled();
  show_steps(report.in_match ? nullptr : loop);

  // The steps shown are those of the present tick. A match keeps running, so there they stay at the tick where stepping
  // began.
  if (step_ && !report.in_match) step_->tick = report.tick;
  link_.view.step = step_ && step_->tick > report.reach.oldest ? step_ : std::nullopt;
}

void TimeBar::go_to(Loop* loop, std::int64_t tick) const {
  if (!loop || link_.report().in_match) return;
  loop->set_paused(true);
  loop->seek(tick);
}

const TickStep* TimeBar::step_shown() const {
  const InspectorReport& report = link_.report();
  if (!report.view.step || report.steps.empty()) return nullptr;
  return &report.steps[std::min(report.view.step->index, report.steps.size() - 1)];
}

void TimeBar::show_ticks(Loop* loop, bool paused) {
  const InspectorReport& report = link_.report();
  if (button_in_row(paused ? "Go on###pause" : "Pause###pause") && loop)
    paused ? loop->set_paused(false) : loop->step(0);
  if (button_in_row("<") && loop) loop->step(-1);
  if (button_in_row(">") && loop) loop->step(1);
  ImS64 tick = report.tick;
  const ImS64 oldest = report.reach.oldest;
  const ImS64 newest = report.reach.newest;
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderScalar("##tick", ImGuiDataType_S64, &tick, &oldest, &newest, "tick %lld")) go_to(loop, tick);
}

void TimeBar::show_steps(Loop* loop) {
  const InspectorReport& report = link_.report();
  if (bool stepping = step_.has_value(); ImGui::Checkbox("By system", &stepping)) {
    step_ = stepping ? std::optional(StepPlace{report.tick}) : std::nullopt;
    if (stepping && loop) loop->step(0);
  }
  ImGui::SameLine();
  if (button_in_row("<##step", step_.has_value())) move_by_a_step(loop, -1);
  if (button_in_row(">##step", step_.has_value())) move_by_a_step(loop, 1);
  if (const TickStep* step = step_shown(); step && step_) {
    show_text(fmt::format("{}/{} after {}", step - report.steps.data() + 1, report.steps.size(), to_string(*step)),
              changed_color);
  } else {
    show_text(step_ && !link_.view.step ? "this tick is too old to run again" : "", dim_color());
  }
}

/// Stepping past either end of a tick moves into the adjacent tick.
void TimeBar::move_by_a_step(Loop* loop, int direction) {
  if (!step_) return;
  const std::size_t count = link_.report().steps.size();
  const std::size_t index = std::min(step_->index, std::max<std::size_t>(count, 1) - 1);
  if (direction > 0 ? index + 1 < count : index > 0) {
    step_->index = index + direction;
  } else if (loop) {
    loop->step(direction);
    step_->index = direction > 0 ? 0 : SIZE_MAX;
  }
}

}  // namespace tw::detail
