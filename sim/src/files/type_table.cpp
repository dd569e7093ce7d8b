#include "files/type_table.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/entity.hpp>

#include "files/excerpt.hpp"

namespace tw::detail {
namespace {

/// The limit on a type's fields, alternatives or enumerators. Matching them takes quadratic time.
constexpr std::size_t max_type_parts = 4096;

constexpr std::size_t max_types = std::size_t{1} << 16;

bool has_element(TypeKind kind) {
  return kind == TypeKind::enumeration || kind == TypeKind::duration ||
         (kind >= TypeKind::array && kind <= TypeKind::optional);
}

void write_field_limits(ByteSink& out, const FieldDescription& field) {
  out.put(static_cast<std::uint8_t>(field.bit_count));
  out.put(static_cast<std::uint8_t>((field.range ? 1 : 0) | (field.max_size ? 2 : 0)));
  if (field.range) out.put(field.range->low), out.put(field.range->high);
  if (field.max_size) out.put_count(*field.max_size);
}

bool is_sound(const TypeDescription& type) {
  const bool fits_an_integer = std::has_single_bit(type.size) && type.size <= 8;
  switch (type.kind) {
    case TypeKind::opaque:
      return type.size > 0;
    case TypeKind::boolean:
      return type.size == 1;
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
      return fits_an_integer;
    case TypeKind::floating_point:
      return type.size == sizeof(float) || type.size == sizeof(double);
    case TypeKind::enumeration:
      return is_integer(type.element->kind) && type.element->size == type.size;
    case TypeKind::duration:
      return (is_integer(type.element->kind) || type.element->kind == TypeKind::floating_point) &&
             type.element->size == type.size && type.period_numerator > 0 && type.period_denominator > 0;
    case TypeKind::entity:
      return type.size == sizeof(Entity);
    default:
      return type.kind <= TypeKind::variant;
  }
}

}  // namespace

void TypeTableWriter::add(const TypeDescription& type) {
  if (!indices_.emplace(&type, types_.size()).second) return;
  types_.push_back(&type);
  if (types_.size() > max_types || type.fields.size() > max_type_parts)
    throw Error("a file holds at most 65,536 types, of 4,096 fields each");
  if (type.element) add(*type.element);
  for (const TypeDescription* alternative : type.alternatives) add(*alternative);
  for (const FieldDescription& field : type.fields) add(*field.type);
}

void TypeTableWriter::write(ByteSink& out) const {
  out.put_count(types_.size());
  for (const TypeDescription* type : types_) write(out, *type);
}

void TypeTableWriter::write(ByteSink& out, const TypeDescription& type) const {
  out.put_text(type.name);
  out.put(type.kind);
  out.put_count(type.size);
  if (has_element(type.kind)) put(out, *type.element);
  if (type.kind == TypeKind::array) out.put_count(type.count);
  if (type.kind == TypeKind::duration) out.put(type.period_numerator), out.put(type.period_denominator);
  if (type.kind == TypeKind::enumeration || type.kind == TypeKind::variant || type.kind == TypeKind::structure)
    out.put_count(type.enumerators.size() + type.alternatives.size() + type.fields.size());

  for (const auto& [name, value] : type.enumerators) out.put_text(name), out.put(value);
  for (const TypeDescription* alternative : type.alternatives) put(out, *alternative);
  for (const FieldDescription& field : type.fields) {
    out.put_text(field.name);
    put(out, *field.type);
    write_field_limits(out, field);
  }
}

TypeTable::TypeTable(FrameReader& in) : in_(in) {
  if (in.version() < 2) return;
  const std::size_t count = in.get_count(2 * sizeof(std::uint64_t));
  if (count > max_types) in.refuse_as_damaged("it has too many types");
  types_.resize(count);
  for (TypeDescription& type : types_) read(type);
  for (const TypeDescription& type : types_) {
    if (!is_sound(type)) in.refuse_as_damaged("it describes no real type as " + excerpt(type.name));
  }
}

const TypeDescription& TypeTable::get() {
  const auto index = in_.get<std::uint32_t>();
  if (index >= types_.size()) in_.refuse_as_damaged("it uses a type that it does not describe");
  return types_[index];
}

const TypeDescription& TypeTable::add_undescribed(std::string name, std::uint64_t size) {
  in_.claim(sizeof(TypeDescription) + name.size());
  return types_.emplace_back(
      TypeDescription{std::move(name), size == 0 ? TypeKind::structure : TypeKind::opaque, size});
}

void TypeTable::read(TypeDescription& type) {
  type.name = read_name();
  type.kind = in_.get<TypeKind>();
  type.size = in_.get<std::uint64_t>();
  if (has_element(type.kind)) type.element = &get();
  if (type.kind == TypeKind::array) type.count = in_.get<std::uint64_t>();
  if (type.kind == TypeKind::duration)
    type.period_numerator = in_.get<std::int64_t>(), type.period_denominator = in_.get<std::int64_t>();
  if (type.kind != TypeKind::enumeration && type.kind != TypeKind::variant && type.kind != TypeKind::structure) return;

  const std::size_t parts = in_.get_count(1);
  if (parts > max_type_parts) in_.refuse_as_damaged("a type has too many parts");
  in_.claim(parts * sizeof(FieldDescription));
  std::set<std::string> names;
  for (std::size_t i = 0; i < parts; ++i) {
    if (type.kind == TypeKind::enumeration) type.enumerators.push_back({read_name(), in_.get<std::int64_t>()});
    if (type.kind == TypeKind::variant) type.alternatives.push_back(&get());
    if (type.kind == TypeKind::structure && !names.insert(type.fields.emplace_back(read_field()).name).second)
      in_.refuse_as_damaged("a type has a field twice");
  }
}

FieldDescription TypeTable::read_field() {
  FieldDescription field{read_name(), &get()};
  field.bit_count = in_.get<std::uint8_t>();
  const auto limits = in_.get<std::uint8_t>();
  if ((limits & 1) != 0) field.range = ValueRange{in_.get<double>(), in_.get<double>()};
  if ((limits & 2) != 0) field.max_size = in_.get<std::uint64_t>();
  return field;
}

std::string TypeTable::read_name() {
  std::string name = in_.get_text();
  in_.claim(name.size());
  return name;
}

}  // namespace tw::detail
