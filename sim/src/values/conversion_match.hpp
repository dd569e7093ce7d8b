// Decides, from descriptions alone, whether a conversion is meant for a file.
#pragma once

#include <tickwork/runtime/description.hpp>

namespace tw::detail {

/// Whether a conversion from `old` to `current` applies to a `stored` type. `Conversion` states the rule.
bool conversion_applies(const TypeDescription& old, const TypeDescription& stored, const TypeDescription& current);

/// Whether `field` of `stored` is also in `current`, unchanged. A struct or an enum that has kept its name counts as
/// unchanged.
bool is_unchanged(const FieldDescription& field, const TypeDescription& stored, const TypeDescription& current);

/// For a conversion whose Old takes only some fields of a nested struct. Returns the type that `field` of `stored` has
/// in `current`, if that is a struct which has kept its name and if `wanted`, the same field of Old, is a different
/// struct. `wanted` then picks among its fields as Old does. Otherwise returns null.
const TypeDescription* picked_from(const FieldDescription& wanted, const FieldDescription& field,
                                   const TypeDescription& stored, const TypeDescription& current);

}  // namespace tw::detail
