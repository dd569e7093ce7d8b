// Reflection data: what Tickwork knows about a type, for an app's own tools:
//
//   for (const tw::FieldDescription& field : tw::describe<Unit>().fields)
//     std::cout << field.name << " is a " << field.type->name << " at byte " << field.offset << '\n';
//
// `describe` and `ValueView`, which reads a value by its description, are in reflection.hpp. Descriptions never change
// and are never destroyed, and any thread may read them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tw {

/// The category of a described type. Files store these numbers.
enum class TypeKind : std::uint8_t {
  opaque,  ///< A type whose fields are not known, or a pointer.
  boolean,
  signed_integer,
  unsigned_integer,
  floating_point,
  enumeration,
  duration,
  entity,
  structure,  ///< A struct, or a GLM vector or quaternion.
  array,      ///< An array, or a GLM matrix as an array of columns.
  list,
  text,
  optional,
  variant,
};

struct TypeDescription;

/// The numbers from `low` to `high`, inclusive.
struct ValueRange {
  double low = 0;
  double high = 0;

  bool operator==(const ValueRange&) const = default;
};

/// One field of a struct.
struct FieldDescription {
  std::string name;
  const TypeDescription* type = nullptr;
  std::size_t offset = 0;  ///< In bytes, from the start of its struct.
  int first_bit = 0;       ///< For a bit-field, its first bit within the byte at `offset`.
  int bit_count = 0;       ///< The width of a bit-field. Zero for any other field.

  // These come from the type's `describe_fields`. See `Fields`.
  std::vector<std::string> former_names{};
  std::optional<ValueRange> range{};
  std::optional<std::size_t> max_size{};
};

/// One named value of an enum.
struct Enumerator {
  std::string name;
  std::int64_t value = 0;

  bool operator==(const Enumerator&) const = default;
};

namespace detail {

/// The contents of a list, a text, an optional or a variant: `count` contiguous values.
struct Contents {
  const void* first = nullptr;
  std::size_t count = 0;
  std::size_t alternative = 0;  ///< The index of a variant's current alternative.
  const void* heap = nullptr;   ///< The memory that a list or a text owns, or shares.
  std::size_t heap_bytes = 0;
};

/// Type-erased access to a container's contents.
struct ContainerAccess {
  Contents (*read)(const void* object);

  /// Fills the container with `choice` default values or, for a variant, with the default of alternative `choice`.
  /// Returns the first value.
  void* (*reset)(void* object, std::size_t choice);

  /// Returns `Contents::first` for writing.
  void* (*edit)(void* object);

  bool is_standard_list;
};

struct TypeTraits {
  void (*construct)(void* at) = nullptr;  ///< Null if it has no default constructor.
  const ContainerAccess* container = nullptr;
  /// For an opaque type, a mask of the bits that are not padding. Empty if it has no padding.
  std::vector<std::byte> live_bits{};
  bool plain = true;      ///< Trivially copyable.
  bool combines = false;  ///< An enum that has an `operator|` of its own.
  bool declared = false;  ///< It has a `describe_fields`.

  // Whether the type is or contains each of these, at any depth.
  bool has_entities = false;
  bool has_opaque = false;
  bool has_lists = false;           ///< A list or a text.
  bool has_standard_lists = false;  ///< A `std::vector` or a `std::string`.
  bool has_limits = false;          ///< An enum, or a field with a range or a maximum size.
  bool has_own_layout = false;      ///< A container or a bit-field, whose layout may differ between compilers.
  bool has_gaps = false;            ///< The type's bytes are not simply its fields' bytes in order.
  bool has_bools = false;
  bool has_floats = false;
};

}  // namespace detail

/// The name, layout and parts of a type. `describe<T>()` returns one.
struct TypeDescription {
  std::string name;  ///< Its `stable_name`, or its C++ name. It is the same under every compiler.
  TypeKind kind = TypeKind::opaque;
  std::size_t size = 0;  ///< As `sizeof` gives it.

  std::vector<FieldDescription> fields{};              ///< The fields of a structure.
  std::vector<const TypeDescription*> alternatives{};  ///< The alternatives of a variant.

  /// The element type of an array, a list, a text or an optional, or the underlying number type of an enum or a
  /// duration.
  const TypeDescription* element = nullptr;
  std::size_t count = 0;  ///< The number of elements in an array.

  /// An enum's named values, sorted by value. Only values from -128 to 255 and powers of two are found.
  std::vector<Enumerator> enumerators{};
  std::int64_t period_numerator = 1;  ///< A duration's unit is numerator / denominator seconds.
  std::int64_t period_denominator = 1;

  detail::TypeTraits traits{};
};

}  // namespace tw
