// Finds the padding in a plain struct, whose bits are arbitrary and so must reach neither a hash nor a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include <tickwork/runtime/detail/compiler.hpp>

namespace tw::detail {

template <class T>
inline constexpr std::size_t size_of =
    sizeof(T);  // NOLINT(bugprone-sizeof-expression): a pointer is a field like any other

/// Collects the fields of an object in which at most one bit is set.
struct FieldFinder {
  /// Marks the bytes of a field.
  void mark(const volatile void* field, std::size_t size) const;

  const std::byte* object;
  std::span<std::byte> marked;
  bool has_bit_fields = false;
  bool bit_is_read = false;  ///< Whether some bit-field read as nonzero.
};

/// Zeroes all of `bytes` except the fields that `find` reports. `find` is given a scratch object of the same size.
void clear_all_but_fields(std::span<std::byte> bytes, void (*find)(FieldFinder&));

#ifdef TICKWORK_CLEAR_PADDING

/// Zeroes the padding of the T that starts at `bytes`.
template <class T>
void clear_padding(std::byte* bytes) {
  TICKWORK_CLEAR_PADDING(reinterpret_cast<T*>(bytes));
}

#else

// Clang lacks such a builtin, but has one that hands each field, private or not, to a function like `printf`. It passes
// a number as itself, and anything that it does not look into by its address.
struct DumpedFields {
  FieldFinder& finder;

  // A field of a packed struct may be misaligned, and only its address is used.
  template <class T>
  [[clang::no_sanitize("alignment")]] void look_into(const volatile T* field) const {
    if constexpr (std::is_array_v<T>) {
      for (const auto& element : *field) look_into(__builtin_addressof(element));
    } else if constexpr ((std::is_class_v<T> || std::is_union_v<T>) &&
                         (std::is_standard_layout_v<T> || std::is_copy_assignable_v<T>)) {  // So it has no reference.
      __builtin_dump_struct(const_cast<T*>(field), *this);  // NOLINT(readability-redundant-parentheses): Clang's own.
    } else {
      finder.mark(static_cast<const volatile void*>(field),
                  std::is_same_v<T, long double> && __LDBL_MANT_DIG__ == 64 ? 10 : size_of<T>);
    }
  }

  using Text = const char*;

  template <class Field>
  void operator()(Text /*format*/, Text /*indent*/, Text /*type*/, Text /*name*/, const Field& field) const {
    look_into(__builtin_addressof(field));
  }
  template <class Field>
  void operator()(Text, Text, Text, Text, Field*&& address) const {
    look_into(address);
  }
  template <class BitField>
  void operator()(Text, Text, Text, Text, std::size_t /*width*/, BitField value) const {
    finder.has_bit_fields = true;
    finder.bit_is_read = finder.bit_is_read || value != BitField{};
  }
  void operator()(Text, Text, Text, Text, std::size_t&& /*the width of a bit-field with no name*/) const {}
  void operator()(Text, Text = {}, Text = {}, Text = {}) const {}
};

template <class T>
void clear_padding(std::byte* bytes) {
  clear_all_but_fields({bytes, size_of<T>}, [](FieldFinder& finder) {
    DumpedFields{finder}.look_into(reinterpret_cast<const T*>(finder.object));
  });
}

#endif

}  // namespace tw::detail
