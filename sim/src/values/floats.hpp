// The floating-point numbers inside values.
#pragma once

#include <string>
#include <vector>

#include <tickwork/runtime/reflection.hpp>

namespace tw::detail {

/// Whether any of `count` values, which lie `stride` bytes apart, has a NaN in it.
bool has_nan(const TypeDescription& type, const std::byte* values, std::size_t count, std::size_t stride);

struct FloatPart {
  const TypeDescription* type;
  double number;
};

/// Appends the floats of one value, in the order of its fields.
void list_floats(const TypeDescription& type, const std::byte* value, std::vector<FloatPart>& floats);

/// The steps from a value to the float that `list_floats` gives as number `index`, such as ".path[2].x".
std::string steps_to_float(ValueView value, std::size_t index);

}  // namespace tw::detail
