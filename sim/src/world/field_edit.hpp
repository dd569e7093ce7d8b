// An inspector's edit, as a message among a tick's input. Every build applies these, so that a recording which has one
// also plays where the inspector is left out.
#pragma once

#include <tickwork/runtime/string.hpp>

#include "world/store.hpp"

namespace tw::detail {

/// Files hold these names.
struct FieldEdit {
  static constexpr std::string_view stable_name = "tw::FieldEdit";

  Entity entity;  ///< None for a resource.
  String field;   ///< A path, with its type's whole name.
  String value;   ///< As the user typed it.
};

/// Throws, with the cause, unless the world as it is now can take the edit.
void check_edit(const FieldEdit& edit, Store& store);

/// Applies an edit during a tick. Returns false, and changes nothing, if the world cannot take it.
bool try_to_apply(const FieldEdit& edit, Store& store);

}  // namespace tw::detail
