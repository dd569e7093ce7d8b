// The fields of an ordinary struct are found automatically. A type with constructors, private members, base classes or
// bit-fields declares its fields in a `describe_fields` function, which can also annotate any field:
//
//   class Purse {
//    public:
//     void describe_fields(tw::Fields& field) const {
//       field("gold", gold_).was("coins").range(0, 9999);
//       field("locked", locked_);
//     }
//
//    private:
//     int gold_ = 0;
//     bool locked_ : 1 = false;
//   };
//
// In an ordinary struct, the function need name only the fields that it annotates. For a type that you cannot change,
// write `void describe_fields(tw::Fields&, const Type&)` in that type's namespace, before the type is first used.
//
// The function is called on an object that was never constructed, so it must do nothing but name members.
#pragma once

#include <string_view>
#include <type_traits>

#include <tickwork/runtime/description.hpp>

namespace tw {

namespace detail {

template <class T>
const TypeDescription& description_of();

template <class T, class... Enclosing>
constexpr bool can_store();

class Declaration;

}  // namespace detail

/// Collects the members that a type's `describe_fields` declares.
class Fields {
 public:
  /// Declares a member. The functions below annotate the member that was declared last.
  template <class T>
  Fields& operator()(std::string_view name, const T& member) {
    static_assert(detail::can_store<T>(), "This member cannot be stored: use plain data, lists and text.");
    return add(name, detail::description_of<T>(), __builtin_addressof(member));
  }

  /// Lets the member load from files in which it had another name.
  Fields& was(std::string_view former_name);

  /// Refuses a file in which the member, or any number inside it, is outside this range. A duration counts in its own
  /// unit. For an enum this replaces the check against its enumerators.
  template <class Low, class High>
  Fields& range(Low low, High high) {
    return set_range({static_cast<double>(low), static_cast<double>(high)});
  }

  /// Refuses a file in which this list or text is longer than `size`.
  Fields& max_size(std::size_t size);

 private:
  friend detail::Declaration;

  struct Member {
    FieldDescription field;
    bool is_copy = false;     // Its address is outside the object, as when a bit-field is bound to a reference.
    std::uint64_t value = 0;  // The value of that copy.
  };

  Fields(const TypeDescription& owner, const std::byte* object) : owner_(&owner), object_(object) {}

  Fields& add(std::string_view name, const TypeDescription& type, const void* address);
  Fields& set_range(ValueRange range);
  FieldDescription& last();

  const TypeDescription* owner_;
  const std::byte* object_;
  std::vector<Member> members_;
};

}  // namespace tw
