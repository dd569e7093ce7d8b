// System parameters that reach any entity by its id. Each is a small handle that is valid for one call of the system.
#pragma once

#include <optional>
#include <vector>

#include <tickwork/runtime/pose.hpp>
#include <tickwork/sim/detail/query_function.hpp>
#include <tickwork/sim/detail/rows.hpp>

namespace tw {

namespace detail {

[[noreturn]] void throw_missing_component(Entity entity, TypeId type);

class Entities;

}  // namespace detail

/// Random access to one component of any entity, by id. `Lookup<const T>` reads, and any system may take it.
/// `Lookup<T>` also writes, and only a system that runs once a tick may take it; the jobs of a parallel loop in that
/// system may each write their own entities. A system may not both write T and look it up, unless filters show that the
/// two sets of entities are disjoint:
///
///   [](tw::Position& position, const Homing& homing, tw::Lookup<const tw::Position, tw::Without<Homing>> targets)
template <class T, class... Filters>
class Lookup {
  using Component = std::remove_const_t<T>;

 public:
  /// Returns null if the entity is dead, lacks T or fails a filter.
  T* find(Entity entity) const {
    if constexpr (std::is_const_v<T>) {
      return static_cast<T*>(rows_->find(entity, size));
    } else {
      return static_cast<T*>(rows_->edit(entity, size));
    }
  }

  /// Like `find`, but throws where that returns null.
  T& operator[](Entity entity) const {
    T* component = find(entity);
    if (!component) detail::throw_missing_component(entity, detail::type_id<T>);
    return *component;
  }

  /// Calls `update(item, component)`, on all threads, for each of `items` whose component is found. An item is an
  /// `Entity` or has a member `entity`. Components are prefetched, so ids in random order cost little more than a plain
  /// loop. `update` may change only the component that it is given, and no entity may be listed twice.
  template <class Items, class Update>
  void parallel_each(const Items& items, const Update& update) const {
    update_on_all(std::span(items), update);
  }
  template <class Items, class Update>
    requires detail::TakesACopy<Update, std::tuple<const typename Items::value_type&, T&>>
  TICKWORK_COPY_WARNING void parallel_each(const Items& items, const Update& update) const {
    update_on_all(std::span(items), update);
  }

 private:
  friend detail::Access;
  static constexpr std::size_t size = detail::type_id<T>->size;
  static Entity id_of(Entity entity) { return entity; }
  static auto id_of(const auto& item) -> decltype(item.entity) { return item.entity; }

  template <class Item, std::size_t Extent, class Update>
  void update_on_all(std::span<Item, Extent> list, const Update& update) const {
    static_assert(std::is_invocable_v<const Update&, Item&, T&>,
                  "The function must take an item of the list, and then the component.");
    detail::for_ranges(rows_->jobs(), list.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        if (i + 8 < end) rows_->prefetch(id_of(list[i + 4]), id_of(list[i + 8]), size);
        if (T* component = find(id_of(list[i]))) update(list[i], *component);
      }
    });
  }

  static_assert((detail::is_filter<Filters> && ...), "A lookup takes one component, and then only With and Without.");
  using Argument =
      std::conditional_t<std::is_const_v<T>, detail::ReadArgument<Component>, detail::WriteArgument<Component>>;
  static constexpr std::array terms{Argument::term, detail::Access::term_of<Filters>()...};
  static constexpr detail::Term term{detail::Role::lookup, nullptr, terms};
  Lookup(const void*, void* out) : rows_(static_cast<detail::Rows*>(out)) {}

  detail::Rows* rows_;
};

/// The world-space pose of any entity, with its parents taken into account. This reads every Position, Rotation and
/// Scale, so the system cannot write any of them.
class Poses {
 public:
  /// Returns nothing if the entity is dead.
  std::optional<Pose> find(Entity entity) const;

 private:
  friend detail::Access;
  static constexpr std::array terms{detail::OptionalArgument<const Position>::term,
                                    detail::OptionalArgument<const Rotation>::term,
                                    detail::OptionalArgument<const Scale>::term};
  static constexpr detail::Term term{detail::Role::poses, nullptr, terms};
  Poses(const void* in, void*) : entities_(static_cast<const detail::Entities*>(in)) {}

  const detail::Entities* entities_;
};

/// Read access to the children of any entity. It conflicts with no other system, because parents change only between
/// systems.
class Hierarchy {
 public:
  /// The same as `World::children`.
  std::vector<Entity> children(Entity parent) const;

 private:
  friend detail::Access;
  static constexpr detail::Term term{detail::Role::poses};
  Hierarchy(const void* in, void*) : entities_(static_cast<const detail::Entities*>(in)) {}

  const detail::Entities* entities_;
};

}  // namespace tw
