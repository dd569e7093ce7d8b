#include "inspect/value_diff.hpp"

#include <tickwork/runtime/detail/layout.hpp>

#include "values/difference.hpp"
#include "values/field_route.hpp"
#include "values/value_text.hpp"

namespace inspect {
namespace {

using tw::TypeKind;
using tw::ValueView;

bool has_elements(const tw::TypeDescription& type) {
  return (type.kind == TypeKind::array || type.kind == TypeKind::list) && !tw::detail::holds_text(type);
}

/// Whether each holds one value, and the same alternative if it is a variant.
bool hold_alike(ValueView a, ValueView b) {
  const TypeKind kind = a.type().kind;
  if (kind != b.type().kind || kind < TypeKind::optional || a.size() != 1 || b.size() != 1) return false;
  return kind == TypeKind::optional || tw::detail::alternative_name(a) == tw::detail::alternative_name(b);
}

/// Compares two values byte by byte. An opaque value also equals a value of a later format whose fields have the same
/// bytes.
bool have_same_bytes(ValueView a, ValueView b) {
  const bool are_comparable =
      a.type().kind == TypeKind::opaque || b.type().kind == TypeKind::opaque ||
      (a.type().kind == b.type().kind && tw::detail::is_scalar(a.type().kind) && a.type().element == nullptr);
  return are_comparable && a.type().size == b.type().size &&
         std::memcmp(tw::detail::address_of(a), tw::detail::address_of(b), a.type().size) == 0;
}

std::optional<ValueView> field_of(ValueView value, const std::string& name) {
  return tw::detail::field_named(value.type(), name) ? std::optional(value[name]) : std::nullopt;
}

std::optional<ValueView> element_of(ValueView value, std::size_t index) {
  return index < value.size() ? std::optional(value[index]) : std::nullopt;
}

}  // namespace

void ValueDiff::compare_text(std::string_view where, std::string_view a, std::string_view b) {
  if (a == b) return;
  out_ << where << ": " << a << " -> " << b << '\n';
  ++count_;
}

void ValueDiff::compare(std::string_view owner, std::optional<ValueView> a, std::optional<ValueView> b) {
  owner_ = owner;
  if (a) path_ = a->type().name;
  if (b) path_ = b->type().name;
  compare_here(a, b);
}

void ValueDiff::compare_here(std::optional<ValueView> a, std::optional<ValueView> b) {
  if (a && b && a->type().kind == TypeKind::structure && b->type().kind == TypeKind::structure) {
    compare_fields(*a, *b);
  } else if (a && b && has_elements(a->type()) && has_elements(b->type())) {
    compare_elements(*a, *b);
  } else if (a && b && hold_alike(*a, *b)) {
    compare_here((*a)[0], (*b)[0]);
  } else if (!a || !b || !have_same_bytes(*a, *b)) {
    compare_text(std::string(owner_) + ' ' + tw::detail::printable(path_), a ? tw::detail::to_text(*a) : absent,
                 b ? tw::detail::to_text(*b) : absent);
  }
}

void ValueDiff::compare_part(const std::string& step, std::optional<ValueView> a, std::optional<ValueView> b) {
  path_ += step;
  compare_here(a, b);
  path_.resize(path_.size() - step.size());
}

void ValueDiff::compare_fields(ValueView a, ValueView b) {
  for (std::size_t i = 0; i < a.size(); ++i)
    compare_part(tw::detail::step_to(a.type(), i), a[i], field_of(b, a.type().fields[i].name));
  for (std::size_t i = 0; i < b.size(); ++i) {
    if (!field_of(a, b.type().fields[i].name)) compare_part(tw::detail::step_to(b.type(), i), std::nullopt, b[i]);
  }
}

void ValueDiff::compare_elements(ValueView a, ValueView b) {
  for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i)
    compare_part(tw::detail::step_to(a.type(), i), element_of(a, i), element_of(b, i));
}

}  // namespace inspect
