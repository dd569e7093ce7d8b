#pragma once

#include <array>

#include "overlay/inspector/link.hpp"

namespace tw::detail {

/// The tree of an entity's or the resources' fields, and what can be done with the one that is selected.
class FieldPanel {
 public:
  explicit FieldPanel(InspectorLink& link) : link_(link) {}

  /// Selects a field, and expands the tree down to it.
  void reveal(const FieldPath& field);

  /// Pass `Entity{}` for the resources. Returns the entity whose link the user has followed, if any.
  Entity show_tree(Entity entity, std::span<const FieldRow> rows);

  /// Shows the actions for the selected field, which take `action_lines` lines.
  void show_actions();
  static constexpr float action_lines = 3;

 private:
  void show_row(Entity entity, const FieldRow& row, bool starts_open);
  void show_value(Entity entity, const FieldRow& row);
  void show_pages(const FieldRow& row);
  void show_editor(const FieldValue* value);
  void show_breakpoint_buttons(bool is_number);

  InspectorLink& link_;
  FieldPath selected_;
  bool revealing_ = false;
  Entity followed_;
  std::array<char, 1024> typed_{};
  bool typing_ = false;
  double level_ = 0;
};

}  // namespace tw::detail
