// The seam between a system's signature and the compiled scheduler: a `Term` describes each parameter, and a `Call`
// carries each one's pointers back.
#pragma once

#include <array>
#include <span>

#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/detail/type_info.hpp>
#include <tickwork/sim/detail/type_registration.hpp>
#include <tickwork/sim/simd.hpp>

namespace tw::detail {

inline constexpr std::size_t max_parameters = 16;
inline constexpr std::size_t max_component_size = std::size_t{16} * 1024;

enum class Role {
  // Per-entity roles. A system with any of these runs for each entity that matches.
  read,            ///< `in` is the column.
  write,           ///< `out` is the column, changed in place.
  replace,         ///< `in` is the column and `out` a new block for it, so a shared one is never copied first.
  optional_read,   ///< As `read`, but null where the entity lacks the component.
  optional_write,  ///< As `write`, but null where the entity lacks the component.
  with,
  without,

  // Roles whose argument is the same for every entity.
  tick,
  read_resource,
  write_resource,
  commands,
  send,
  events,
  query,
  lookup,
  poses,
  jobs,
  world,

  // What a reaction's events report about the watched component.
  added,
  removed,
  changed,
};

constexpr bool is_per_entity(Role role) { return role <= Role::without; }

constexpr bool writes_column(Role role) {
  return role == Role::write || role == Role::replace || role == Role::optional_write;
}

struct Term {
  Role role;
  TypeId type{};
  std::span<const Term> terms{};  ///< What a query or a lookup selects, or a reaction watches.
};

/// The arguments of one call of a kernel: those for one chunk, or the only ones of a system that runs once.
struct Call {
  std::size_t rows = 1;
  std::size_t first_row = 0;  ///< The index of the first row among all selected rows.
  bool serial = false;        ///< One row may depend on the one before.

  // Indexed by parameter. Unused entries stay uninitialised, because clearing them would cost more than the rows of a
  // small table do.
  std::array<const void*, max_parameters> in;
  std::array<void*, max_parameters> out;
};

template <class T>
inline constexpr bool is_reaction = false;

/// Says in plain words why a type cannot be a component.
template <class T>
constexpr TypeId component_id() {
  static_assert(Storable<T>, "A component must be made of " TICKWORK_STORABLE);
  static_assert(!is_reaction<T>, "Added, Removed and Changed are events: take tw::Events<tw::Added<T>>.");
  static_assert(!std::is_same_v<T, String> && !std::is_same_v<T, std::string>,
                "A bare string cannot be a component: wrap it in a struct.");
  static_assert(!std::is_fundamental_v<T>,
                "A bare number cannot be a component. For the time step take `const tw::Tick&`; otherwise wrap the "
                "number in a struct.");
  static_assert(!std::is_same_v<T, glm::vec3> && !std::is_same_v<T, glm::vec2>,
                "A bare vector cannot be a component: write tw::Position(vector), or wrap it in a struct.");
  static_assert(sizeof(T) <= max_component_size,
                "A component may take at most 16 KiB: keep larger data in a tw::List or a resource.");
  check_alignment<T>();
  static_cast<void>(&type_registration<T>);
  return type_id<T>;
}

template <class T>
constexpr TypeId writable_component_id() {
  static_assert(!std::is_same_v<T, Entity>, "An entity's id cannot be changed: take `tw::Entity` by value.");
  static_assert(!std::is_same_v<T, Parent>, "A parent cannot be changed in place: use set_parent, or remove<Parent>.");
  return component_id<T>();
}

/// Lets the kernel make the handles that systems take, and read their terms, while users can do neither.
struct Access {
  template <class Handle>
  static constexpr bool is_handle = requires { Handle::term; };

  template <class Handle>
  static constexpr Term term_of() {
    return Handle::term;
  }

  template <class Handle, class... Args>
  TICKWORK_GLUE static Handle make(Args... args) {
    return Handle(args...);
  }
};

}  // namespace tw::detail
