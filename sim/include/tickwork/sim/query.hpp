// Parameters through which a system sees entities other than the one it is called for. Each is a small handle, good
// for the one call.
#pragma once

#include <optional>

#include <tickwork/runtime/jobs.hpp>
#include <tickwork/runtime/pose.hpp>
#include <tickwork/sim/detail/query_function.hpp>
#include <tickwork/sim/detail/rows.hpp>

// Marks an overload that is chosen only to warn, at the line of the call.
#define TICKWORK_COPY_WARNING                                                                             \
  [[deprecated(                                                                                           \
      "this function gets a copy of a component, so a change to it is lost: take `T&` or `const T&`, in " \
      "the order of the query's terms")]]

namespace tw {

namespace detail {

[[noreturn]] void throw_missing_component(Entity entity, TypeId type);

class Entities;

}  // namespace detail

/// All entities that match, for a system that runs once a tick. The terms are `T`, `const T`, `T*`, `Out<T>`,
/// `Entity`, `With<T>` and `Without<T>`, and the functions below get each but the filters:
///
///   [](tw::Query<const Mass, tw::With<Ship>> ships) { ships.each([](const Mass& mass) { ... }); }
///
/// They may be nested, and a reference to a component is good until the system returns.
template <class... Terms>
class Query {
  using Runner = detail::Kernel<detail::Writing::in_place, detail::ParameterFor<Terms>...>;
  using Arguments = detail::ArgumentsOf<Terms...>;
  using NumberedArguments = detail::ArgumentsOf<const std::size_t, Terms...>;

 public:
  std::size_t size() const { return rows_->size(); }

  /// Calls `function` for each, in a fixed order, on the calling thread.
  template <class F>
  void each(F&& function) const {
    run_here(function);
  }

  /// Calls `function` for each, on all threads. It may change nothing but its arguments.
  template <class F>
  void parallel_each(const F& function) const {
    run_on_all(function);
  }

  /// The same, as `function(index, ...)`. The index is below `size()`, and counts in the order of `each`. The function
  /// may also change what that index alone stands for, such as an element of an array.
  template <class F>
  void parallel_enumerate(const F& function) const {
    enumerate_on_all(function);
  }

  /// The threads that these loops run on.
  Jobs& jobs() const { return rows_->jobs(); }

  /// Folds what `value` returns for each, on all threads and in a fixed order. See `Jobs::reduce`.
  template <class T, class Value, class Combine>
  T reduce(const T& identity, const Value& value, const Combine& combine) const {
    if constexpr (fits<const Value>()) {
      const auto fold_chunk = [&](std::size_t chunk) {
        T sum = identity;
        const auto fold = [&](auto&... arguments) { sum = combine(std::move(sum), value(arguments...)); };
        each_in(chunk, fold);
        return sum;
      };
      return rows_->jobs().reduce(rows_->chunk_count(), identity, fold_chunk, combine);
    }
    return identity;
  }

  template <class F>
    requires detail::TakesACopy<F, Arguments>
  TICKWORK_COPY_WARNING void each(F&& function) const {
    run_here(function);
  }
  template <class F>
    requires detail::TakesACopy<F, Arguments>
  TICKWORK_COPY_WARNING void parallel_each(const F& function) const {
    run_on_all(function);
  }
  template <class F>
    requires detail::TakesACopy<F, NumberedArguments>
  TICKWORK_COPY_WARNING void parallel_enumerate(const F& function) const {
    enumerate_on_all(function);
  }

 private:
  friend detail::Access;
  static_assert(sizeof...(Terms) > 0 &&
                    (detail::is_per_entity(detail::ArgumentFor<detail::ParameterFor<Terms>>::term.role) && ...),
                "A query's terms are components, tw::Entity and filters.");
  static constexpr detail::Term term{detail::Role::query, nullptr, Runner::terms};
  Query(const void*, void* out) : rows_(static_cast<detail::Rows*>(out)) {}

  template <class F>
  static constexpr bool fits() {
    static_assert(detail::accepts<F, Arguments>,
                  "The function must take the query's terms, in their order and without the filters, and a const term "
                  "as `const T&`.");
    return detail::accepts<F, Arguments>;
  }

  template <class F>
  void run_here(F& function) const {
    if constexpr (fits<F>()) {
      for (std::size_t chunk = 0; chunk < rows_->chunk_count(); ++chunk) each_in(chunk, function);
    }
  }

  template <class F>
  void run_on_all(const F& function) const {
    static_assert(!(detail::is_filter<Terms> && ...), "This query has nothing to hand to the function.");
    if constexpr (fits<const F>()) {
      const detail::Unfiltered<const F> body{function};
      rows_->visit_in_parallel([&](detail::Call& call) { Runner::run(body, call, rows_->simd()); });
    }
  }

  template <class F>
  void enumerate_on_all(const F& function) const {
    static_assert(detail::accepts<const F, NumberedArguments>,
                  "The function must take a std::size_t, and then the query's terms.");
    if constexpr (detail::accepts<const F, NumberedArguments>) {
      rows_->visit_in_parallel([&function](detail::Call& call) {
        auto numbered = [&function, index = call.first_row](auto&... arguments) mutable {
          function(index++, arguments...);
        };
        const detail::Unfiltered<decltype(numbered)> body{numbered};
        Runner::run_in_order(body, call);
      });
    }
  }

  template <class F>
  void each_in(std::size_t chunk, F& function) const {
    const detail::Unfiltered<F> body{function};
    rows_->visit(chunk, [&](detail::Call& call) { Runner::run_in_order(body, call); });
  }

  detail::Rows* rows_;
};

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

}  // namespace tw

#undef TICKWORK_COPY_WARNING
