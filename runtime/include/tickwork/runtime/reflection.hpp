// Reads any value field by field, for an app's own inspectors, logs and exporters:
//
//   const tw::ValueView unit = tw::view_of(sim.get<Unit>(entity));
//   for (std::size_t i = 0; i < unit.size(); ++i) {
//     if (unit[i].is_number()) std::cout << unit.type().fields[i].name << " = " << unit[i].number() << '\n';
//   }
#pragma once

#include <array>
#include <string_view>

#include <tickwork/runtime/description.hpp>
#include <tickwork/runtime/entity.hpp>

namespace tw {

/// The description of T. Throws if T's `describe_fields`, or that of a type inside it, is wrong. Any thread.
template <class T>
const TypeDescription& describe() {
  return detail::description_of<std::remove_cvref_t<T>>();
}

class ValueView;

namespace detail {
/// The address of the viewed value. For a bit-field, that is a copy inside the view.
const void* address_of(const ValueView& value);
}  // namespace detail

/// A borrowed value, with its description. A function throws if it does not apply to the value's kind.
class ValueView {
 public:
  ValueView(const TypeDescription& type, const void* value) : type_(&type), value_(value) {}

  const TypeDescription& type() const { return *type_; }

  /// How many values it holds: the fields of a structure, the elements of an array or a list, the bytes of a text, 0 or
  /// 1 in an optional, and 1 in a variant. Anything else holds none.
  std::size_t size() const;

  /// The value at an index below `size()`, or the field with that name.
  ValueView operator[](std::size_t index) const;
  ValueView operator[](std::string_view field) const;

  /// Whether the value is a number, a bool, an enum or a duration, and its value as a double. A duration counts in its
  /// own unit.
  bool is_number() const;
  double number() const;

  /// The exact value of a number that is not floating point. A `std::uint64_t` keeps its bits.
  std::int64_t integer() const;

  /// The contents of a text, or the name of an enum's value. The name is empty if the value has none.
  std::string_view text() const;

  /// The value of an `Entity`.
  Entity entity() const;

 private:
  friend const void* detail::address_of(const ValueView& value);

  const void* address() const { return value_ ? value_ : bit_field_.data(); }
  void require(bool holds, std::string_view what) const;

  const TypeDescription* type_;
  const void* value_;  // Null for a bit-field, which is copied.
  std::array<std::byte, 8> bit_field_{};
};

inline const void* detail::address_of(const ValueView& value) { return value.address(); }

/// A view of `value`, which must outlive it.
template <class T>
ValueView view_of(const T& value) {
  return {describe<T>(), &value};
}

}  // namespace tw
