#include "overlay/inspector/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "overlay/inspector/series_plot.hpp"
#include "overlay/inspector/widgets.hpp"

namespace tw::detail {
namespace {

void show_answer(InspectorLink& link) {
  using Kind = InspectorQuestion::Kind;
  const InspectorReport& report = link.report();
  if (report.progress) {
    if (button_in_row("Cancel")) link.send(CancelQuestion{});
    ImGui::ProgressBar(*report.progress);
    return;
  }
  const auto& [serial, remark, question, changes] = report.answer;
  if (!remark.empty()) show_wrapped(remark);
  for (const FieldChange& change : changes) show_wrapped(to_string(change), changed_color);
  if (!question || changes.empty()) return;
  if (question->kind == Kind::who_changed && ImGui::Button("And before that?"))
    link.send(InspectorQuestion{Kind::who_changed, question->field, changes.back().tick - 1});
  if (question->kind == Kind::first_nan && changes.back().by.source == ChangeSource::before_history &&
      ImGui::Button("Find a later one"))
    link.send(InspectorQuestion{Kind::first_new_nan});
}

std::string condition_of(const FieldWatch& watch) {
  const std::string subject = watch.field == FieldPath{} ? "anything" : to_string(watch.field);
  if (watch.trigger == WatchTrigger::crosses) return fmt::format("Pause when {} crosses {}", subject, watch.level);
  return fmt::format("Pause when {} {}", subject, watch.trigger == WatchTrigger::changes ? "changes" : "becomes NaN");
}

/// Shows each item after a button that removes it.
template <class Item>
void show_removable(std::vector<Item>& items, const auto& show) {
  std::erase_if(items, [&](const Item& item) {
    ImGui::PushID(&item);
    const bool removed = ImGui::SmallButton("x");
    ImGui::SameLine();
    show(item);
    ImGui::PopID();
    return removed;
  });
}

}  // namespace

void show_findings(InspectorLink& link, const TimeBar& time, Loop* loop) {
  const InspectorReport& report = link.report();
  if (report.in_match) show_wrapped("In a match the inspector only reads.", dim_color());
  if (!report.no_history_reason.empty()) show_wrapped(report.no_history_reason, dim_color());
  show_answer(link);
  show_removable(link.view.breakpoints, [](const FieldWatch& watch) { show_wrapped(condition_of(watch)); });
  show_removable(link.view.plots, [&](const FieldPath& field) {
    show_text(to_string(field));
    const auto plotted = std::ranges::find(report.view.plots, field);
    if (plotted == report.view.plots.end()) return;
    if (const auto tick = show_plot(report.plots[plotted - report.view.plots.begin()], report.tick))
      time.go_to(loop, *tick);
  });
}

}  // namespace tw::detail
