#include "values/limits.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <tickwork/runtime/detail/enumerators.hpp>
#include <tickwork/runtime/detail/layout.hpp>

namespace tw::detail {
namespace {

/// An enum with fewer than two enumerators is taken for a number with a type of its own, and one that does not simply
/// count from zero for a set of flags.
bool is_allowed(const TypeDescription& type, std::int64_t value) {
  const std::vector<Enumerator>& names = type.enumerators;
  const std::int64_t lowest = type.element->kind == TypeKind::signed_integer ? lowest_seen_enumerator : 0;
  if (names.size() < 2 || value < lowest || value > highest_seen_enumerator) return true;
  const bool counts = names.front().value == 0 && names.back().value == std::ssize(names) - 1;
  if (counts && !type.traits.combines) return value >= 0 && value < std::ssize(names);

  std::int64_t flags = 0;
  for (const Enumerator& name : names) flags |= std::max<std::int64_t>(name.value, 0);
  return (value & ~flags) == 0 || std::ranges::count(names, value, &Enumerator::value) > 0;
}

bool is_within(const TypeDescription& type, double value, ValueRange range) {
  if (number_of(type).kind != TypeKind::floating_point || type.size != sizeof(float))
    return value >= range.low && value <= range.high;
  return value >= static_cast<float>(range.low) && value <= static_cast<float>(range.high);
}

/// Each function returns the rest of a sentence that starts with the value's name.
struct LimitCheck {
  using Finding = std::optional<std::string>;

  Finding in_value(const TypeDescription& type, const std::byte* value, const ValueRange* range) const {
    if (!range && !type.traits.has_limits) return {};
    if (type.kind >= TypeKind::signed_integer && type.kind <= TypeKind::duration) return in_number(type, value, range);
    for (const FieldDescription& field : type.fields) {
      if (const Finding found = in_field(field, value, field.range ? &*field.range : range))
        return '.' + field.name + *found;
    }
    const Elements elements = elements_of(type, value);
    for (std::size_t i = 0; i < elements.count; ++i) {
      if (Finding found = in_value(*elements.type, elements.at(i), range)) return found;
    }
    return {};
  }

  Finding in_field(const FieldDescription& field, const std::byte* object, const ValueRange* range) const {
    if (field.bit_count > 0) {
      const std::int64_t copy = load_bits(field, object);
      return in_value(*field.type, reinterpret_cast<const std::byte*>(&copy), range);
    }
    const std::size_t size = field.max_size ? elements_of(*field.type, object + field.offset).count : 0;
    if (size > field.max_size.value_or(0))
      return fmt::format(" has {} elements, and may have {}", size, field.max_size.value_or(0));
    return in_value(*field.type, object + field.offset, range);
  }

  Finding in_number(const TypeDescription& type, const std::byte* value, const ValueRange* range) const {
    const double number = load_number(type, value);
    if (range && !is_within(type, number, *range))
      return fmt::format(" is {}, outside {} to {}", number, range->low, range->high);
    if (range || !check_enums || is_allowed(type, load_integer(type, value))) return {};
    return fmt::format(" is {}, which is no enumerator of {} (declare a range for a field that takes other numbers)",
                       number, type.name);
  }

  bool check_enums;
};

}  // namespace

std::optional<std::string> find_broken_limit(const TypeDescription& type, const void* values, std::size_t count,
                                             bool check_enums) {
  for (std::size_t i = 0; type.traits.has_limits && i < count; ++i) {
    const std::byte* value = static_cast<const std::byte*>(values) + i * type.size;
    if (const auto found = LimitCheck{check_enums}.in_value(type, value, nullptr)) return type.name + *found;
  }
  return std::nullopt;
}

std::optional<std::string> find_broken_limit_of_one(const TypeDescription& type, const std::byte* value,
                                                    const ValueRange* range) {
  return LimitCheck{true}.in_value(type, value, range);
}

bool repair_copied_bytes(const TypeDescription& type, std::byte* value) {
  if (!type.traits.has_bools && !type.traits.has_own_layout) return true;
  const auto repair_bool = [](std::byte& flag) { flag = std::min(flag, std::byte{1}); };
  if (type.kind == TypeKind::boolean) repair_bool(*value);
  if (type.kind == TypeKind::optional) repair_bool(value[type.element->size]);  // Its flag, in every library.
  for (const FieldDescription& field : type.fields) {
    if (field.bit_count == 0 && !repair_copied_bytes(*field.type, value + field.offset)) return false;
  }
  const Elements elements = elements_of(type, value);
  for (std::size_t i = 0; i < elements.count; ++i) {
    if (!repair_copied_bytes(*elements.type, const_cast<std::byte*>(elements.at(i)))) return false;
  }
  return type.kind != TypeKind::variant || elements.count > 0;
}

}  // namespace tw::detail
