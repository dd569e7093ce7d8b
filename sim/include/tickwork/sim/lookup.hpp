// Parameters that reach any entity by its id. Each is a small handle, good for the one call.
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

/// The component of any entity, by id. `Lookup<const T>` reads, in any system; `Lookup<T>` also writes, in one that
/// runs once a tick, where the jobs of a parallel loop may each write entities of their own. A system may not both
/// write T and look it up, unless filters show that the two never meet:
///
///   [](tw::Position& position, const Homing& homing, tw::Lookup<const tw::Position, tw::Without<Homing>> targets)
template <class T, class... Filters>
class Lookup {
  using Component = std::remove_const_t<T>;

 public:
  /// Null if the entity is dead, lacks T or fails a filter.
  T* find(Entity entity) const {
    if constexpr (std::is_const_v<T>) {
      return static_cast<T*>(rows_->find(entity, size));
    } else {
      return static_cast<T*>(rows_->edit(entity, size));
    }
  }

  /// Throws in those cases.
  T& operator[](Entity entity) const {
    T* component = find(entity);
    if (!component) detail::throw_missing_component(entity, detail::type_id<T>);
    return *component;
  }

  /// Calls `update(item, component)`, on all threads, for each of `items` whose component is found. An item is an
  /// `Entity` or has a member `entity`. It fetches the components ahead, so ids in no order cost little more than a
  /// plain loop. It may change nothing but that component, and so no entity may be listed twice.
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

/// Where any entity is in the world, with its parents taken into account. It reads every Position, Rotation and
/// Scale, so the system can write none of them.
class Poses {
 public:
  /// Nothing if the entity is dead.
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

/// Which entities are whose children. It conflicts with no system, as parents change only between them.
class Hierarchy {
 public:
  /// As `World::children`.
  std::vector<Entity> children(Entity parent) const;

 private:
  friend detail::Access;
  static constexpr detail::Term term{detail::Role::poses};
  Hierarchy(const void* in, void*) : entities_(static_cast<const detail::Entities*>(in)) {}

  const detail::Entities* entities_;
};

}  // namespace tw
