// Formats values as text, and parses those that a user can type.
#pragma once

#include <array>
#include <string>

#include <tickwork/runtime/detail/text.hpp>
#include <tickwork/runtime/inspection.hpp>
#include <tickwork/runtime/reflection.hpp>

namespace tw::detail {

/// One line with no control character, such as `{name: "Ada", path: [1.5, 2]}`. Two numbers with different bits never
/// read the same. It stops soon after `longest` bytes, with "...".
std::string to_text(ValueView value, std::size_t longest = SIZE_MAX);

/// The bytes of a text, or those of an array of `char` without the zeros at its end.
std::string_view letters_of(ValueView value);

/// The name of the type that a variant holds. Where it has that type twice, the index follows, as in "int#2".
std::string alternative_name(ValueView variant);

/// Two hexadecimal digits for each byte of an opaque value, with its padding as zeros.
std::string to_hex(ValueView value);

/// Whether it is a number, a bool, an enum, a duration or an entity.
constexpr bool is_scalar(TypeKind kind) { return kind >= TypeKind::boolean && kind <= TypeKind::entity; }

using ScalarBytes = std::array<std::byte, 8>;

/// Parses a scalar in the syntax of `to_text`. A duration's unit may be left out, and an enum may be given as its
/// number. Throws an error that says what the type accepts.
ScalarBytes parse_scalar(const TypeDescription& type, std::string_view text);

/// Parses an id such as "12:1". Returns nothing for any other text.
std::optional<Entity> parse_entity(std::string_view text);

FieldValue to_field_value(ValueView value, std::string name, std::string path);

}  // namespace tw::detail
