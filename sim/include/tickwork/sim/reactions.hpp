// Change detection: events that the world itself sends about a component.
//
//   sim.add_system("mourn", [](tw::Events<tw::Removed<Unit>> gone, tw::Res<Score> score) {
//     for (const tw::Removed<Unit>& unit : gone) score->losses += unit.value.cost;
//   });
//
// Whatever happens during or after a tick reaches each reader once, in the next tick. With `tw::Entity` for T, `Added`
// and `Removed` report every spawn and despawn. A component that no system watches costs nothing.
#pragma once

#include <tickwork/sim/detail/term.hpp>

namespace tw {

/// An entity was spawned with a T, or given one. A new reader also gets an event for each entity that already has a T.
template <class T>
struct Added {
  Entity entity;  ///< The entity may have died since.
  T value;        ///< The component as it was added.

  void describe_fields(Fields& field) const { field("entity", entity)("value", value); }
};

/// An entity lost its T, or died with it: by `despawn`, by a `Lifetime` or with its parent.
template <class T>
struct Removed {
  Entity entity;
  T value;  ///< The last value of the component.
  bool despawned = false;

  void describe_fields(Fields& field) const { field("entity", entity)("value", value)("despawned", despawned); }
};

/// An entity's T differs from what it was when the reader last ran, or when the T was added. A write that leaves the
/// value as it was is not a change. There is at most one event for each entity, in the order of ids, and none for an
/// entity that has lost its T.
template <class T>
struct Changed {
  static_assert(!std::is_empty_v<T>, "A tag has no value to change: take tw::Added<T> or tw::Removed<T>.");

  Entity entity;
  T before;
  T value;

  void describe_fields(Fields& field) const { field("entity", entity)("before", before)("value", value); }
};

namespace detail {

// clang-format off
template <class T> inline constexpr bool is_reaction<Added<T>> = true;
template <class T> inline constexpr bool is_reaction<Removed<T>> = true;
template <class T> inline constexpr bool is_reaction<Changed<T>> = true;

template <class Event> inline constexpr std::array<Term, 0> watched_by{};
template <class T> inline constexpr std::array watched_by<Added<T>>{Term{Role::added, component_id<T>()}};
template <class T> inline constexpr std::array watched_by<Removed<T>>{Term{Role::removed, component_id<T>()}};
template <class T> inline constexpr std::array watched_by<Changed<T>>{Term{Role::changed, component_id<T>()}};
// clang-format on

}  // namespace detail
}  // namespace tw
