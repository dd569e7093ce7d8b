// Decides, from descriptions alone, whether a conversion is meant for a file.
#pragma once

#include <tickwork/runtime/description.hpp>

namespace tw::detail {

/// Whether a conversion from `old` to `current` applies to a `stored` type. `Conversion` states the rule.
bool conversion_applies(const TypeDescription& old, const TypeDescription& stored, const TypeDescription& current);

/// Whether `field` of `stored` is in `current` too, as it was. A struct or an enum that has kept its name counts as
/// that.
bool is_unchanged(const FieldDescription& field, const TypeDescription& stored, const TypeDescription& current);

/// The type that `field` of `stored` has in `current`, if it has kept a struct's name there and `wanted`, the same
/// field of a conversion's Old, is another struct. That one then picks among its fields, as Old does. Otherwise null.
const TypeDescription* picked_from(const FieldDescription& wanted, const FieldDescription& field,
                                   const TypeDescription& stored, const TypeDescription& current);

}  // namespace tw::detail
