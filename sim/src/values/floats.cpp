#include "values/floats.hpp"

#include <algorithm>
#include <cmath>

#include <tickwork/runtime/detail/layout.hpp>

#include "values/field_route.hpp"

namespace tw::detail {
namespace {

bool is_float(const TypeDescription& type) { return number_of(type).kind == TypeKind::floating_point; }

/// Whether it is nothing but floats in a row, as a vector is.
bool is_row_of_floats(const TypeDescription& type) {
  if (type.traits.has_gaps) return false;
  if (type.element) return is_row_of_floats(*type.element);
  if (type.kind != TypeKind::structure) return type.kind == TypeKind::floating_point && type.size == sizeof(float);
  return std::ranges::all_of(type.fields, [](const FieldDescription& field) { return is_row_of_floats(*field.type); });
}

/// This has no early exit, so that it can be vectorised.
template <class Float>
bool any_is_nan(const std::byte* values, std::size_t count, auto stride) {
  int found = 0;
  for (std::size_t i = 0; i < count; ++i) {
    Float number{};
    std::memcpy(&number, values + i * stride, sizeof number);
    found |= std::isnan(number) ? 1 : 0;
  }
  return found != 0;
}

/// Counts `left` down as it passes floats.
bool find_float(ValueView value, std::size_t& left, std::string& steps) {
  value = unwrapped(value);
  if (is_float(value.type())) return left-- == 0;
  for (std::size_t i = 0; value.type().traits.has_floats && i < value.size(); ++i) {
    if (!find_float(value[i], left, steps)) continue;
    steps.insert(0, step_to(value.type(), i));
    return true;
  }
  return false;
}

}  // namespace

bool has_nan(const TypeDescription& type, const std::byte* values, std::size_t count, std::size_t stride) {
  if (!type.traits.has_floats) return false;
  if (stride == type.size && is_row_of_floats(type))
    return any_is_nan<float>(values, count * stride / sizeof(float),
                             std::integral_constant<std::size_t, sizeof(float)>());
  if (is_float(type))
    return type.size == sizeof(float) ? any_is_nan<float>(values, count, stride)
                                      : any_is_nan<double>(values, count, stride);
  if (type.kind == TypeKind::structure) {
    return std::ranges::any_of(type.fields, [&](const FieldDescription& field) {
      return has_nan(*field.type, values + field.offset, count, stride);
    });
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Elements elements = elements_of(type, values + i * stride);
    if (elements.count > 0 && has_nan(*elements.type, elements.at(0), elements.count, elements.type->size)) return true;
  }
  return false;
}

void list_floats(const TypeDescription& type, const std::byte* value, std::vector<FloatPart>& floats) {
  if (!type.traits.has_floats) return;
  if (is_float(type)) floats.push_back({&type, load_number(type, value)});
  for (const FieldDescription& field : type.fields) list_floats(*field.type, value + field.offset, floats);
  const Elements elements = elements_of(type, value);
  for (std::size_t i = 0; i < elements.count; ++i) list_floats(*elements.type, elements.at(i), floats);
}

std::string steps_to_float(ValueView value, std::size_t index) {
  std::string steps;
  find_float(value, index, steps);
  return steps;
}

}  // namespace tw::detail
