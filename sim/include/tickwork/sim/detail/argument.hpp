// An argument class makes one parameter's value for one row. It has the parameter's `term`, a constructor from the
// two pointers of a `Call` and the row, and `get`.
#pragma once

#include <tickwork/sim/detail/term.hpp>
#include <tickwork/sim/input.hpp>
#include <tickwork/sim/parameters.hpp>
#include <tickwork/sim/tick.hpp>

namespace tw {
class Jobs;
class World;
}  // namespace tw

namespace tw::detail {

/// How a loop writes a column whose blocks others may hold.
enum class Writing {
  in_place,      ///< The chunk is copied first, so every loop and lookup that reaches it sees the same memory.
  to_new_block,  ///< Each row is copied when reached, unless it is overwritten. Only for a single pass.
};

/// GCC does not split a copy of a union into its fields, and GLM's types are unions.
template <class T>
TICKWORK_GLUE inline void copy_fields(T& to, const T& from) {
  if constexpr (std::is_base_of_v<glm::vec3, T> && sizeof(T) == sizeof(glm::vec3)) {
    to.x = from.x, to.y = from.y, to.z = from.z;
  } else if constexpr (std::is_base_of_v<glm::quat, T> && sizeof(T) == sizeof(glm::quat)) {
    to.x = from.x, to.y = from.y, to.z = from.z, to.w = from.w;
  } else {
    to = from;
  }
}

template <class T>
struct ReadArgument {
  static constexpr Term term{Role::read, component_id<T>()};
  TICKWORK_GLUE ReadArgument(const void* in, void*, std::size_t row)
      : value(static_cast<const T*>(in)[std::is_empty_v<T> ? 0 : row]) {}
  TICKWORK_GLUE const T& get() const { return value; }
  const T& value;
};

/// `T&`, with the role `write` or `replace`.
template <class T, Role WriteRole = Role::write>
struct WriteArgument {
  static constexpr Term term{WriteRole, writable_component_id<T>()};
  TICKWORK_GLUE WriteArgument([[maybe_unused]] const void* in, void* out, std::size_t row)
      : value(static_cast<T*>(out)[std::is_empty_v<T> ? 0 : row]) {
    if constexpr (WriteRole == Role::replace) copy_fields(value, static_cast<const T*>(in)[row]);
  }
  TICKWORK_GLUE T& get() const { return value; }
  T& value;
};

template <class T, Role WriteRole>
struct OutArgument : WriteArgument<T, WriteRole> {
  static_assert(!std::is_empty_v<T>, "A tag has nothing to assign: select by it with tw::With<T>.");
  using WriteArgument<T, WriteRole>::WriteArgument;
  TICKWORK_GLUE Out<T>& get() { return handle; }
  Out<T> handle = Access::make<Out<T>>(&this->value);
};

template <class T>
struct OptionalArgument {
  static constexpr Term term = [] {
    if constexpr (std::is_const_v<T>) {
      return Term{Role::optional_read, component_id<std::remove_const_t<T>>()};
    } else {
      return Term{Role::optional_write, writable_component_id<T>()};
    }
  }();
  TICKWORK_GLUE OptionalArgument(const void* in, void* out, std::size_t row)
      : value(static_cast<T*>(std::is_const_v<T> ? const_cast<void*>(in) : out)) {
    if (value && !std::is_empty_v<T>) value += row;
  }
  TICKWORK_GLUE T* get() const { return value; }
  T* value;
};

/// `Tick`, `Input`, `Jobs` and `World`: one object for all rows.
template <class T, Role SharedRole>
struct SharedArgument {
  static constexpr Term term{SharedRole, SharedRole == Role::read_resource ? type_id<Input> : TypeId{}};
  TICKWORK_GLUE SharedArgument(const void* in, void* out, std::size_t)
      : value(*static_cast<T*>(std::is_const_v<T> ? const_cast<void*>(in) : out)) {}
  TICKWORK_GLUE T& get() const { return value; }
  T& value;
};

template <class Handle>
struct HandleArgument {
  static constexpr Term term = Access::term_of<Handle>();
  TICKWORK_GLUE HandleArgument(const void* in, void* out, std::size_t) : value(Access::make<Handle>(in, out)) {}
  TICKWORK_GLUE HandleArgument(const void*, void* out, std::size_t row)
    requires(term.role == Role::commands)
      : value(Access::make<Handle>(out, row)) {}
  TICKWORK_GLUE Handle& get() { return value; }
  Handle value;
};

template <class T>
struct OutOf {
  using Type = void;
};
template <class T>
struct OutOf<Out<T>> {
  using Type = T;
};

template <class Parameter, Writing How>
constexpr auto choose_argument() {
  using T = std::remove_cvref_t<Parameter>;
  using std::type_identity;
  constexpr Role replacing = How == Writing::to_new_block ? Role::replace : Role::write;
  constexpr bool mutable_reference = std::is_same_v<Parameter, T&>;
  if constexpr (std::is_same_v<T, Tick> || std::is_same_v<T, Input>) {
    static_assert(!mutable_reference, "Take the tick as `const tw::Tick&`, and the input as `const tw::Input&`.");
    using Taken = std::conditional_t<mutable_reference, T, const T>;  // So that no second error follows that one.
    return type_identity<SharedArgument<Taken, std::is_same_v<T, Tick> ? Role::tick : Role::read_resource>>{};
  } else if constexpr (std::is_same_v<T, Jobs> || std::is_same_v<T, World>) {
    return type_identity<SharedArgument<T, std::is_same_v<T, Jobs> ? Role::jobs : Role::world>>{};
  } else if constexpr (!std::is_void_v<typename OutOf<T>::Type>) {
    using Assigned = typename OutOf<T>::Type;
    return type_identity<OutArgument<Assigned, std::is_trivially_copyable_v<Assigned> ? replacing : Role::write>>{};
  } else if constexpr (Access::is_handle<T>) {
    return type_identity<HandleArgument<T>>{};
  } else if constexpr (std::is_pointer_v<T>) {
    return type_identity<OptionalArgument<std::remove_pointer_t<T>>>{};
  } else if constexpr (!mutable_reference) {
    static_assert(
        std::is_reference_v<Parameter> || std::is_same_v<T, Entity> || !std::is_class_v<T> || is_reaction<T>,
        "A change to a component that is taken by value would be lost: take `T&` to write it, or `const T&`.");
    return type_identity<ReadArgument<T>>{};
  } else if constexpr (publish_as<T> != Publish::never && !std::is_empty_v<T>) {
    return type_identity<WriteArgument<T, replacing>>{};  // A snapshot shares its blocks.
  } else {
    return type_identity<WriteArgument<T>>{};
  }
}

template <class Parameter, Writing How = Writing::in_place>
using ArgumentFor = typename decltype(choose_argument<Parameter, How>())::type;

}  // namespace tw::detail
