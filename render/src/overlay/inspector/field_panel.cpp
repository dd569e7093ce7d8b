#include "overlay/inspector/field_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "overlay/inspector/widgets.hpp"

namespace tw::detail {
namespace {

const FieldValue* find_value(std::span<const FieldRow> rows, const std::string& path) {
  for (const FieldRow& row : rows) {
    if (row.value.path == path) return &row.value;
    if (const FieldValue* found = find_value(row.parts, path)) return found;
  }
  return nullptr;
}

std::string shortened(FieldValue value) {
  constexpr std::size_t longest = 120;
  const bool is_long = value.text.size() > longest;
  if (is_long) value.text.resize(longest);
  return to_string(value) + (is_long ? "..." : "");
}

template <class T>
void add_once(std::vector<T>& items, const T& item) {
  if (std::ranges::count(items, item) == 0) items.push_back(item);
}

}  // namespace

void FieldPanel::reveal(const FieldPath& field) {
  selected_ = field;
  revealing_ = !field.path.empty();
}

Entity FieldPanel::show_tree(Entity entity, std::span<const FieldRow> rows) {
  // The same field of another entity is the likeliest to be wanted next.
  if (entity && selected_.entity && entity != selected_.entity && entity == link_.view.entity)
    selected_ = find_value(rows, selected_.path) ? FieldPath{entity, selected_.path} : FieldPath{};
  if (ImGui::BeginTable("fields", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_Resizable)) {
    ImGui::TableSetupColumn("field", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 3);
    for (const FieldRow& row : rows) show_row(entity, row, static_cast<bool>(entity));
    ImGui::EndTable();
  }
  return std::exchange(followed_, {});
}

void FieldPanel::show_row(Entity entity, const FieldRow& row, bool starts_open) {
  const FieldValue& value = row.value;
  const FieldPath field{entity, value.path};
  ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth;
  flags |= (value.parts == 0 ? ImGuiTreeNodeFlags_Leaf : 0) | (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0) |
           (field == selected_ ? ImGuiTreeNodeFlags_Selected : 0);

  ImGui::TableNextColumn();
  if (revealing_ && entity == selected_.entity && field != selected_ && lies_within(selected_.path, value.path))
    ImGui::SetNextItemOpen(true);
  const bool open = ImGui::TreeNodeEx(value.path.c_str(), flags, "%s", printable(value.name).c_str());
  if (ImGui::IsItemClicked()) selected_ = field;
  if (field == selected_ && std::exchange(revealing_, false)) ImGui::SetScrollHereY();
  ImGui::TableNextColumn();
  if (!open || value.parts == 0) show_value(entity, row);
  if (!open) {
    link_.view.open.erase(value.path);
    return;
  }
  if (value.parts > 0) link_.view.open.emplace(value.path, 0);
  if (value.parts > InspectorView::parts_per_page) show_pages(row);
  for (const FieldRow& part : row.parts) show_row(entity, part, false);
  ImGui::TreePop();
}

void FieldPanel::show_value(Entity entity, const FieldRow& row) {
  const FieldValue& value = row.value;
  ImVec4 color = row.changed ? changed_color : ImGui::GetStyle().Colors[ImGuiCol_Text];
  if (std::isnan(value.number.value_or(0))) color = nan_color;
  show_text(shortened(value), color);
  if (ImGui::IsItemClicked()) selected_ = {entity, value.path};
  if (!value.entity) return;
  ImGui::SameLine();
  if (ImGui::SmallButton("Follow")) followed_ = value.entity;
}

void FieldPanel::show_pages(const FieldRow& row) {
  constexpr std::size_t page = InspectorView::parts_per_page;
  const ImU64 first = 0;
  const ImU64 last = (row.value.parts - 1) / page;
  ImU64 shown = link_.view.open[row.value.path] / page;
  const std::string label = fmt::format("from {} of {}", row.first_part, row.value.parts);
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderScalar("##page", ImGuiDataType_U64, &shown, &first, &last, label.c_str(), ImGuiSliderFlags_NoInput))
    link_.view.open[row.value.path] = shown * page;
}

void FieldPanel::show_actions() {
  const InspectorReport& report = link_.report();
  const bool is_current = !selected_.entity || selected_.entity == report.view.entity;
  const FieldValue* value =
      is_current ? find_value(selected_.entity ? report.rows.components : report.rows.resources, selected_.path)
                 : nullptr;
  const bool any = !selected_.path.empty();
  const bool is_number = any && (value == nullptr || value->number || value->type->kind == TypeKind::optional);
  const bool has_history = report.no_history_reason.empty();

  ImGui::AlignTextToFramePadding();
  show_text(any ? to_string(selected_) : "Click a field.", any ? accent_color : dim_color());
  if (button_in_row("Who changed this?", any && has_history))
    link_.send(InspectorQuestion{InspectorQuestion::Kind::who_changed, selected_});
  if (button_in_row("Plot", is_number && has_history)) add_once(link_.view.plots, selected_);
  show_editor(value);
  ImGui::BeginDisabled(!any);
  show_breakpoint_buttons(is_number);
  ImGui::EndDisabled();
}

void FieldPanel::show_editor(const FieldValue* value) {
  const bool editable = value != nullptr && value->editable && !link_.report().in_match;
  if (!typing_) fill_box(typed_, editable ? value->text : "");
  ImGui::BeginDisabled(!editable && !typing_);
  ImGui::TextUnformatted("Set to");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputText("##value", typed_.data(), typed_.size(),
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll))
    link_.send(EditField{selected_, typed_.data()});
  typing_ = ImGui::IsItemActive();
  ImGui::EndDisabled();
}

void FieldPanel::show_breakpoint_buttons(bool is_number) {
  std::vector<FieldWatch>& breakpoints = link_.view.breakpoints;
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted("Pause when it");
  ImGui::SameLine();
  if (button_in_row("changes")) add_once(breakpoints, {selected_, WatchTrigger::changes});
  if (button_in_row("becomes NaN")) add_once(breakpoints, {selected_, WatchTrigger::becomes_nan});
  if (button_in_row("crosses", is_number && !std::isnan(level_)))
    add_once(breakpoints, {selected_, WatchTrigger::crosses, level_});
  ImGui::SetNextItemWidth(-1);
  ImGui::InputDouble("##level", &level_, 0, 0, "%.10g");
}

}  // namespace tw::detail
