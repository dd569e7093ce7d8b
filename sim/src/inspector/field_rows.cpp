#include "inspector/field_rows.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

std::vector<FieldRow> rows_under(const Inspector& inspector, const InspectorView& view, const FieldPath& field,
                                 std::size_t first, std::size_t count) {
  std::vector<FieldRow> rows;
  for (FieldValue& value : inspector.parts(field, first, count)) {
    FieldRow& row = rows.emplace_back(FieldRow{std::move(value)});
    const auto open = view.open.find(row.value.path);
    // A component comes with its fields, as the window shows those at once.
    if (row.value.parts == 0 || (open == view.open.end() && !(field.entity && field.path.empty()))) continue;
    const std::size_t start = open != view.open.end() && open->second < row.value.parts ? open->second : 0;
    row.first_part = start;
    row.parts = rows_under(inspector, view, {field.entity, row.value.path}, start, InspectorView::parts_per_page);
  }
  return rows;
}

void mark_changes(std::vector<FieldRow>& rows, std::span<const FieldRow> before) {
  for (FieldRow& row : rows) {
    const auto old = std::ranges::find(before, row.value.path, [](const FieldRow& each) { return each.value.path; });
    mark_changes(row.parts, old == before.end() ? std::span<const FieldRow>() : old->parts);
    row.changed =
        old == before.end() || old->value.text != row.value.text || std::ranges::any_of(row.parts, &FieldRow::changed);
  }
}

}  // namespace

FieldRows rows_of(const Inspector& inspector, const InspectorView& view) {
  FieldRows rows{.resources = rows_under(inspector, view, {}, 0, SIZE_MAX)};
  if (!view.entity) return rows;
  const std::vector<EntitySearchResult> matches = inspector.find(to_string(view.entity), 1);
  if (!matches.empty() && matches[0].entity == view.entity) rows.entity = matches[0];
  rows.components = rows_under(inspector, view, {view.entity}, 0, SIZE_MAX);
  return rows;
}

SteppedRows rows_after_step(const Inspector& inspector, const InspectorView& view, StepPlace place) {
  SteppedRows stepped;
  inspector.step_through(place.tick, [&](const TickStep& step) {
    stepped.steps.push_back(step);
    if (stepped.steps.size() - 1 > place.index) return;
    const FieldRows before = std::exchange(stepped.rows, rows_of(inspector, view));
    if (stepped.steps.size() == 1) return;
    mark_changes(stepped.rows.components, before.components);
    mark_changes(stepped.rows.resources, before.resources);
  });
  return stepped;
}

}  // namespace tw::detail
