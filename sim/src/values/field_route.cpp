#include "values/field_route.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <charconv>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/inspection.hpp>

#include "values/difference.hpp"

namespace tw::detail {
namespace {

bool is_wrapper(const TypeDescription& type) {
  return type.kind == TypeKind::optional || type.kind == TypeKind::variant;
}

bool has_indices(const TypeDescription& type) { return type.kind == TypeKind::array || type.kind == TypeKind::list; }

/// Moves `end` to one of the values that it holds in a row. Returns false if it holds too few.
bool enter_element(FieldRoute::End& end, std::size_t index, bool unshare) {
  if (unshare && end.type->traits.container) end.type->traits.container->edit(end.value);
  const Elements elements = elements_of(*end.type, end.value);
  if (index >= elements.count) return false;
  end.type = elements.type;
  end.value = const_cast<std::byte*>(elements.at(index));
  return true;
}

void enter_field(FieldRoute::End& end, const FieldDescription& field) {
  end = {field.type, end.value + (field.bit_count > 0 ? 0 : field.offset), &field,
         field.range ? &*field.range : end.range};
}

}  // namespace

ValueView unwrapped(ValueView value) {
  while (is_wrapper(value.type()) && value.size() > 0) value = value[0];
  return value;
}

std::string step_to(const TypeDescription& whole, std::size_t index) {
  return whole.kind == TypeKind::structure ? '.' + whole.fields[index].name : fmt::format("[{}]", index);
}

FieldRoute::FieldRoute(const TypeDescription& root, std::string_view steps)
    : root_(&root), path_(root.name), name_(root.name) {
  add_end(root);
  while (!steps.empty()) steps = steps[0] == '.' ? take_field(steps.substr(1)) : take_index(steps);
}

/// A declared name may have dots of its own, so the longest that fits is taken.
std::string_view FieldRoute::take_field(std::string_view steps) {
  const std::vector<const TypeDescription*> wholes = std::exchange(ends_, {});
  std::vector<std::string> names;
  std::optional<std::string> best;
  for (const TypeDescription* whole : wholes) {
    for (const FieldDescription& field : whole->fields) {
      names.push_back(printable(field.name));
      if (lies_within(steps, field.name) && (!best || field.name.size() > best->size())) best = field.name;
    }
  }
  if (!best) {
    throw Error(
        fmt::format("{} has no field '{}': {}", printable(path_), printable(steps),
                    names.empty() ? "it has no known fields" : fmt::format("it has {}", fmt::join(names, ", "))));
  }
  for (const TypeDescription* whole : wholes) {
    if (const FieldDescription* field = field_named(*whole, *best)) add_end(*field->type);
  }
  steps_.emplace_back(name_ = *best);
  path_ += '.' + name_;
  return steps.substr(name_.size());
}

std::string_view FieldRoute::take_index(std::string_view steps) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(steps.data() + 1, steps.data() + steps.size(), index);
  const std::string_view rest = steps.substr(end - steps.data());
  const bool is_index = steps[0] == '[' && error == std::errc{} && rest.starts_with(']');
  for (const TypeDescription* whole : std::exchange(ends_, {})) {
    if (has_indices(*whole) && (whole->kind == TypeKind::list || index < whole->count)) add_end(*whole->element);
  }
  if (!is_index || ends_.empty()) throw Error(fmt::format("{} has no element {}", printable(path_), printable(steps)));
  steps_.emplace_back(index);
  name_ = fmt::format("[{}]", index);
  path_ += name_;
  return rest.substr(1);
}

void FieldRoute::add_end(const TypeDescription& type) {
  if (type.kind == TypeKind::optional) add_end(*type.element);
  for (const TypeDescription* alternative : type.alternatives) add_end(*alternative);
  if (!is_wrapper(type) && std::ranges::count(ends_, &type) == 0) ends_.push_back(&type);
}

bool FieldRoute::may_end_in_a_number() const {
  return std::ranges::any_of(ends_, [](const TypeDescription* type) { return ValueView(*type, nullptr).is_number(); });
}

bool FieldRoute::ends_in_a_float() const {
  return std::ranges::all_of(ends_, [](const TypeDescription* type) {
    return number_of(*type).kind == TypeKind::floating_point && type->size == sizeof(float);
  });
}

std::optional<ValueView> FieldRoute::follow(const void* root) const {
  ValueView value(*root_, root);
  for (const Step& step : steps_) {
    value = unwrapped(value);
    if (const std::string* name = std::get_if<std::string>(&step)) {
      if (!field_named(value.type(), *name)) return std::nullopt;
      value = value[*name];
    } else {
      if (!has_indices(value.type()) || std::get<std::size_t>(step) >= value.size()) return std::nullopt;
      value = value[std::get<std::size_t>(step)];
    }
  }
  return value;
}

std::optional<FieldRoute::End> FieldRoute::locate(void* root, bool unshare) const {
  if (!follow(root)) return std::nullopt;
  End end{root_, static_cast<std::byte*>(root)};
  const auto unwrap = [&] {
    for (bool holds = true; holds && is_wrapper(*end.type);) holds = enter_element(end, 0, unshare);
  };
  for (const Step& step : steps_) {
    unwrap();
    if (const std::string* name = std::get_if<std::string>(&step)) {
      enter_field(end, *field_named(*end.type, *name));
    } else {
      enter_element(end, std::get<std::size_t>(step), unshare);
      end.field = nullptr;
    }
  }
  unwrap();
  return end;
}

}  // namespace tw::detail
