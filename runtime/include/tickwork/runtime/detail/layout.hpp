// Reads and writes values in memory by their descriptions. Numbers need not be aligned.
#pragma once

#include <cstring>

#include <tickwork/runtime/description.hpp>

namespace tw::detail {

constexpr bool is_integer(TypeKind kind) {
  return kind == TypeKind::signed_integer || kind == TypeKind::unsigned_integer;
}

inline bool is_empty_struct(const TypeDescription& type) {
  return type.kind == TypeKind::structure && type.fields.empty();
}

/// Whether it is a text, or an array of `char`.
inline bool holds_text(const TypeDescription& type) {
  return type.kind == TypeKind::text || (type.kind == TypeKind::array && type.element->name == "char");
}

/// The underlying number type of an enum or a duration, or else the type itself.
inline const TypeDescription& number_of(const TypeDescription& type) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a description is never a temporary.
  return type.kind == TypeKind::enumeration || type.kind == TypeKind::duration ? *type.element : type;
}

/// Reads an integer, a bool, or an enum or a duration that is stored as one.
std::int64_t load_integer(const TypeDescription& type, const void* at);
inline void store_integer(const TypeDescription& type, void* at, std::int64_t value) {
  std::memcpy(at, &value, type.size);
}

/// Reads a number of any type.
double load_number(const TypeDescription& type, const void* at);

/// Reads or writes a bit-field of the struct at `object`. The value has the bits of the field's own type.
std::int64_t load_bits(const FieldDescription& field, const void* object);
void store_bits(const FieldDescription& field, void* object, std::int64_t value);

/// The contiguous values that an array, a list, a text, an optional or a variant holds.
struct Elements : Contents {
  const TypeDescription* type = nullptr;  ///< Null for a variant that has lost its value.

  const std::byte* at(std::size_t index) const { return static_cast<const std::byte*>(first) + index * type->size; }
};

/// Returns no elements for a value of any other kind.
inline Elements elements_of(const TypeDescription& type, const void* value) {
  if (type.kind == TypeKind::array) return {{value, type.count}, type.element};
  if (!type.traits.container) return {};
  const Contents contents = type.traits.container->read(value);
  if (type.kind != TypeKind::variant) return {contents, type.element};
  return {contents, contents.count == 0 ? nullptr : type.alternatives[contents.alternative]};
}

/// Sets the bits of `mask` that are not padding in `type`, which must not contain a container.
void mark_live_bits(const TypeDescription& type, std::byte* mask);

/// Whether two values are equal, ignoring their padding.
bool are_equal(const TypeDescription& type, const void* a, const void* b);

/// The heap memory of a value's lists and text, excluding what it shares with `other`, which is of the same type or
/// null.
std::size_t heap_bytes(const TypeDescription& type, const void* value, const void* other = nullptr);

}  // namespace tw::detail
