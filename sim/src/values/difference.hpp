// Compares a type as a file describes it with the program's.
#pragma once

#include <optional>
#include <string>

#include <tickwork/runtime/description.hpp>

namespace tw::detail {

enum class Likeness {
  exact,    ///< Values are laid out and mean the same. Fields may have been renamed, and enumerators added.
  by_name,  ///< As `exact`, but a struct or an enum that has kept its name may have changed in any way.
};

/// The first difference, as "Unit.health was float, and is int". `path` is what to call the type itself.
std::optional<std::string> difference(const TypeDescription& stored, const TypeDescription& current,
                                      const std::string& path, Likeness likeness);

/// The field of `current` that takes the values of `field`, which is one of `stored`. Null if there is none. A field
/// that lists the name among its former names wins over a new field that has that name now.
const FieldDescription* successor_of(const FieldDescription& field, const TypeDescription& stored,
                                     const TypeDescription& current);

/// Null if there is none.
const FieldDescription* field_named(const TypeDescription& type, std::string_view name);

}  // namespace tw::detail
