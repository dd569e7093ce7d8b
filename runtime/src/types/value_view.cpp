#include <fmt/format.h>
#include <algorithm>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/reflection.hpp>

namespace tw {

std::size_t ValueView::size() const { return type_->fields.size() + detail::elements_of(*type_, value_).count; }

ValueView ValueView::operator[](std::size_t index) const {
  if (index >= size())
    throw Error(fmt::format("this {} holds {} values, so none has index {}", type_->name, size(), index));
  if (type_->kind != TypeKind::structure) {
    const detail::Elements elements = detail::elements_of(*type_, value_);
    return {*elements.type, elements.at(index)};
  }
  const FieldDescription& field = type_->fields[index];
  if (field.bit_count == 0) return {*field.type, static_cast<const std::byte*>(value_) + field.offset};
  ValueView copy(*field.type, nullptr);
  detail::store_integer(*field.type, copy.bit_field_.data(), detail::load_bits(field, value_));
  return copy;
}

ValueView ValueView::operator[](std::string_view field) const {
  const auto found = std::ranges::find(type_->fields, field, &FieldDescription::name);
  if (found == type_->fields.end()) throw Error(fmt::format("{} has no field '{}'", type_->name, field));
  return (*this)[static_cast<std::size_t>(found - type_->fields.begin())];
}

bool ValueView::is_number() const { return type_->kind >= TypeKind::boolean && type_->kind <= TypeKind::duration; }

double ValueView::number() const {
  require(is_number(), "number");
  return detail::load_number(*type_, address());
}

std::int64_t ValueView::integer() const {
  require(is_number() && detail::number_of(*type_).kind != TypeKind::floating_point, "integer");
  return detail::load_integer(*type_, address());
}

std::string_view ValueView::text() const {
  if (type_->kind == TypeKind::enumeration) {
    const auto found = std::ranges::find(type_->enumerators, integer(), &Enumerator::value);
    return found == type_->enumerators.end() ? std::string_view() : found->name;
  }
  require(type_->kind == TypeKind::text, "text or enum");
  const detail::Elements chars = detail::elements_of(*type_, value_);
  return {static_cast<const char*>(chars.first), chars.count};
}

Entity ValueView::entity() const {
  require(type_->kind == TypeKind::entity, "entity");
  Entity entity;
  std::memcpy(static_cast<void*>(&entity), value_, sizeof entity);
  return entity;
}

void ValueView::require(bool holds, std::string_view what) const {
  if (!holds) throw Error(fmt::format("a {} is no {}: look at the kind of its type first", type_->name, what));
}

}  // namespace tw
