#include <algorithm>

#include <tickwork/runtime/detail/layout.hpp>

namespace tw::detail {
namespace {

std::int64_t extend_sign(const TypeDescription& type, std::uint64_t bits, std::size_t width) {
  const bool is_signed = number_of(type).kind == TypeKind::signed_integer;
  return is_signed ? static_cast<std::int64_t>(bits << (64 - width)) >> (64 - width) : static_cast<std::int64_t>(bits);
}

template <class T>
T load(const void* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

const std::byte* field_in(const void* object, const FieldDescription& field) {
  return object ? static_cast<const std::byte*>(object) + field.offset : nullptr;
}

}  // namespace

std::int64_t load_integer(const TypeDescription& type, const void* at) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, at, type.size);
  return extend_sign(type, bits, 8 * type.size);
}

double load_number(const TypeDescription& type, const void* at) {
  const TypeKind kind = number_of(type).kind;
  if (kind == TypeKind::floating_point) return type.size == sizeof(float) ? load<float>(at) : load<double>(at);
  const std::int64_t value = load_integer(type, at);
  return kind == TypeKind::signed_integer ? static_cast<double>(value)
                                          : static_cast<double>(static_cast<std::uint64_t>(value));
}

std::int64_t load_bits(const FieldDescription& field, const void* object) {
  const std::byte* bytes = field_in(object, field);
  std::uint64_t bits = 0;
  for (int i = 0, at = field.first_bit; i < field.bit_count; ++i, ++at)
    bits |= (std::to_integer<std::uint64_t>(bytes[at / 8]) >> at % 8 & 1) << i;
  return extend_sign(*field.type, bits, field.bit_count);
}

void store_bits(const FieldDescription& field, void* object, std::int64_t value) {
  std::byte* bytes = static_cast<std::byte*>(object) + field.offset;
  for (int i = 0, at = field.first_bit; i < field.bit_count; ++i, ++at) {
    const std::byte bit = std::byte{1} << at % 8;
    bytes[at / 8] = (value >> i & 1) != 0 ? bytes[at / 8] | bit : bytes[at / 8] & ~bit;
  }
}

void mark_live_bits(const TypeDescription& type, std::byte* mask) {
  if (!type.traits.has_gaps) {
    std::fill_n(mask, type.size, std::byte{0xFF});
    return;
  }
  for (std::size_t i = 0; i < type.traits.live_bits.size(); ++i) mask[i] |= type.traits.live_bits[i];
  for (std::size_t i = 0; i < type.count; ++i) mark_live_bits(*type.element, mask + i * type.element->size);
  for (const FieldDescription& field : type.fields) mark_live_bits(*field.type, mask + field.offset);
}

std::size_t heap_bytes(const TypeDescription& type, const void* value, const void* other) {
  if (!type.traits.has_lists) return 0;
  constexpr std::size_t allocation_overhead = 16;
  std::size_t bytes = 0;
  for (const FieldDescription& field : type.fields)
    bytes += heap_bytes(*field.type, field_in(value, field), field_in(other, field));

  const Elements own = elements_of(type, value);
  const Elements others = other ? elements_of(type, other) : Elements{};
  if (own.heap && own.heap == others.heap) return 0;
  if (own.heap_bytes > 0) bytes += own.heap_bytes + allocation_overhead;
  for (std::size_t i = 0; i < own.count && own.type->traits.has_lists; ++i)
    bytes += heap_bytes(*own.type, own.at(i), own.type == others.type && i < others.count ? others.at(i) : nullptr);
  return bytes;
}

bool are_equal(const TypeDescription& type, const void* a, const void* b) {
  if (!type.traits.has_gaps) return std::memcmp(a, b, type.size) == 0;
  for (std::size_t i = 0; i < type.traits.live_bits.size(); ++i) {
    if (((static_cast<const std::byte*>(a)[i] ^ static_cast<const std::byte*>(b)[i]) & type.traits.live_bits[i]) !=
        std::byte{})
      return false;
  }
  const auto field_is_equal = [a, b](const FieldDescription& field) {
    if (field.bit_count > 0) return load_bits(field, a) == load_bits(field, b);
    return are_equal(*field.type, field_in(a, field), field_in(b, field));
  };
  if (!std::ranges::all_of(type.fields, field_is_equal)) return false;

  const Elements in_a = elements_of(type, a);
  const Elements in_b = elements_of(type, b);
  if (in_a.count != in_b.count || in_a.alternative != in_b.alternative) return false;
  if (in_a.count == 0 || in_a.first == in_b.first) return true;
  if (!in_a.type->traits.has_gaps) return std::memcmp(in_a.first, in_b.first, in_a.count * in_a.type->size) == 0;
  for (std::size_t i = 0; i < in_a.count; ++i) {
    if (!are_equal(*in_a.type, in_a.at(i), in_b.at(i))) return false;
  }
  return true;
}

}  // namespace tw::detail
