// Whether a value is one that its type allows.
#pragma once

#include <optional>
#include <string>

#include <tickwork/runtime/description.hpp>

namespace tw::detail {

/// Finds the first violation among `count` consecutive values: an enum that is not an enumerator, a number outside its
/// declared range, or a list that is longer than declared. Returns it as "Unit.health is 120, outside 0 to 100".
std::optional<std::string> find_broken_limit(const TypeDescription& type, const void* values, std::size_t count,
                                             bool check_enums = true);

/// Checks one value in a field whose declared range is `range`, which may be null. Returns a violation as
/// " is 120, outside 0 to 100".
std::optional<std::string> find_broken_limit_of_one(const TypeDescription& type, const std::byte* value,
                                                    const ValueRange* range);

/// Makes a plain value that was copied from a file byte for byte safe to read. Returns false if a variant in it has no
/// alternative.
bool repair_copied_bytes(const TypeDescription& type, std::byte* value);

}  // namespace tw::detail
