// What Tickwork knows of a type, for tools of an app's own:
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

/// Files hold these numbers.
enum class TypeKind : std::uint8_t {
  opaque,  ///< Its fields are not known. A pointer is one too.
  boolean,
  signed_integer,
  unsigned_integer,
  floating_point,
  enumeration,
  duration,
  entity,
  structure,  ///< Also a vector or a quaternion of GLM's.
  array,      ///< Also a matrix, of its columns.
  list,
  text,
  optional,
  variant,
};

struct TypeDescription;

/// From `low` to `high`, both included.
struct ValueRange {
  double low = 0;
  double high = 0;

  bool operator==(const ValueRange&) const = default;
};

struct FieldDescription {
  std::string name;
  const TypeDescription* type = nullptr;
  std::size_t offset = 0;  ///< In bytes, from the start of its struct.
  int first_bit = 0;       ///< Of a bit-field, within that byte.
  int bit_count = 0;       ///< Zero unless it is a bit-field.

  // As they were declared. See `Fields`.
  std::vector<std::string> former_names{};
  std::optional<ValueRange> range{};
  std::optional<std::size_t> max_size{};
};

struct Enumerator {
  std::string name;
  std::int64_t value = 0;

  bool operator==(const Enumerator&) const = default;
};

namespace detail {

/// What a list, a text, an optional or a variant holds: `count` values in a row.
struct Contents {
  const void* first = nullptr;
  std::size_t count = 0;
  std::size_t alternative = 0;  ///< Of a variant.
  const void* heap = nullptr;   ///< The memory that a list or a text owns, or shares.
  std::size_t heap_bytes = 0;
};

/// How to get at those.
struct ContainerAccess {
  Contents (*read)(const void* object);

  /// Gives it `choice` default values, or the default of that alternative. Returns the first.
  void* (*reset)(void* object, std::size_t choice);

  /// `Contents::first`, for writing.
  void* (*edit)(void* object);

  bool is_standard_list;
};

struct TypeTraits {
  void (*construct)(void* at) = nullptr;  ///< Null if it has no default constructor.
  const ContainerAccess* container = nullptr;
  std::vector<std::byte> live_bits{};  ///< Of an opaque type. Empty if all are.
  bool plain = true;                   ///< Trivially copyable.
  bool combines = false;               ///< An enum that has an `operator|` of its own.
  bool declared = false;               ///< It has a `describe_fields`.

  // What it is or has, at any depth.
  bool has_entities = false;
  bool has_opaque = false;
  bool has_lists = false;           ///< Or text.
  bool has_standard_lists = false;  ///< A `std::vector` or a `std::string`.
  bool has_limits = false;          ///< An enum, or a field with a range or a most size.
  bool has_own_layout = false;  ///< A part that each compiler may lay out in its own way: a container or a bit-field.
  bool has_gaps = false;        ///< Its bytes are not simply those of its fields, in their order.
  bool has_bools = false;
  bool has_floats = false;
};

}  // namespace detail

struct TypeDescription {
  std::string name;  ///< Its `stable_name`, or its C++ name. It is the same under every compiler.
  TypeKind kind = TypeKind::opaque;
  std::size_t size = 0;  ///< As `sizeof` gives it.

  std::vector<FieldDescription> fields{};              ///< Of a structure.
  std::vector<const TypeDescription*> alternatives{};  ///< Of a variant.

  /// What an array, a list, a text or an optional holds, or the number that an enum or a duration is.
  const TypeDescription* element = nullptr;
  std::size_t count = 0;  ///< Of an array's elements.

  std::vector<Enumerator> enumerators{};  ///< By value. Those from -128 to 255, and powers of two, can be seen.
  std::int64_t period_numerator = 1;      ///< A duration counts in these many seconds.
  std::int64_t period_denominator = 1;

  detail::TypeTraits traits{};
};

}  // namespace tw
