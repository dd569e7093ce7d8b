// Parameters through which a system sees entities other than the one it is called for. Each is a small handle, good
// for the one call.
#pragma once

#include <optional>
#include <tuple>

#include <tickwork/runtime/jobs.hpp>
#include <tickwork/runtime/pose.hpp>
#include <tickwork/sim/detail/kernel.hpp>

namespace tw {

namespace detail {

/// The parameter that a query's `T`, `const T`, `T*`, `Out<T>`, `Entity` or filter stands for.
template <class T>
using ParameterFor = std::conditional_t<std::is_same_v<T, Entity> || std::is_pointer_v<T>, T, T&>;

template <class T>
inline constexpr bool is_filter = false;
template <class T>
inline constexpr bool is_filter<With<T>> = true;
template <class T>
inline constexpr bool is_filter<Without<T>> = true;

/// Calls `function` with the arguments that are not filters.
template <class F, class... Arguments>
decltype(auto) call_unfiltered(F& function, Arguments&... arguments) {
  const auto keep = []<class Argument>(Argument& argument) {
    if constexpr (is_filter<Argument>) {
      return std::tuple<>();
    } else {
      return std::tie(argument);
    }
  };
  return std::apply(function, std::tuple_cat(keep(arguments)...));
}

[[noreturn]] void throw_missing_component(Entity entity, TypeId type);

class Store;

}  // namespace detail

/// All entities that match, for a system that runs once a tick. The terms are `T`, `const T`, `T*`, `Out<T>`,
/// `Entity`, `With<T>` and `Without<T>`, and the functions below get each but the filters:
///
///   [](tw::Query<const Mass, tw::With<Ship>> ships) { ships.each([](const Mass& mass) { ... }); }
template <class... Terms>
class Query {
  using Runner = detail::Kernel<detail::ParameterFor<Terms>...>;

 public:
  std::size_t size() const { return rows_->size(); }

  /// Calls `function` for each, in a fixed order, on the calling thread.
  template <class F>
  void each(F&& function) const {
    for (std::size_t chunk = 0; chunk < rows_->chunk_count(); ++chunk) each_in(chunk, function);
  }

  /// Calls `function` for each, on all threads. It may change nothing but its arguments.
  template <class F>
  void parallel_each(const F& function) const {
    static_assert(!(detail::is_filter<Terms> && ...), "This query has nothing to hand to the function.");
    const auto body = [&function](auto&&... arguments) { detail::call_unfiltered(function, arguments...); };
    rows_->jobs().parallel_for(rows_->chunk_count(), [&](std::size_t chunk) {
      rows_->visit(chunk, [&](detail::Call& call) { Runner::run(body, call, rows_->simd()); });
    });
  }

  /// Folds what `value` returns for each, on all threads and in a fixed order. See `Jobs::reduce`.
  template <class T, class Value, class Combine>
  T reduce(const T& identity, const Value& value, const Combine& combine) const {
    const auto fold_chunk = [&](std::size_t chunk) {
      T sum = identity;
      each_in(chunk, [&](auto&... arguments) { sum = combine(std::move(sum), value(arguments...)); });
      return sum;
    };
    return rows_->jobs().reduce(rows_->chunk_count(), identity, fold_chunk, combine);
  }

 private:
  friend detail::Access;
  static_assert(sizeof...(Terms) > 0 &&
                    (detail::is_per_entity(detail::ArgumentFor<detail::ParameterFor<Terms>>::term.role) && ...),
                "A query's terms are components, tw::Entity and filters.");
  static constexpr detail::Term term{detail::Role::query, nullptr, Runner::terms};
  Query(const void*, void* out) : rows_(static_cast<detail::Rows*>(out)) {}

  template <class F>
  void each_in(std::size_t chunk, F&& function) const {
    const auto body = [&function](auto&&... arguments) { detail::call_unfiltered(function, arguments...); };
    rows_->visit(chunk, [&](detail::Call& call) {
      for (std::size_t row = 0; row < call.rows; ++row) Runner::run_row(body, call, row);
    });
  }

  detail::Rows* rows_;
};

/// The component of any entity, by id. `Lookup<const T>` reads, in any system; `Lookup<T>` also writes, in one that
/// runs once a tick. A system may not both write T and look it up, unless filters show that the two never meet:
///
///   [](tw::Position& position, const Homing& homing, tw::Lookup<const tw::Position, tw::Without<Homing>> targets)
template <class T, class... Filters>
class Lookup {
  using Component = std::remove_const_t<T>;

 public:
  /// Null if the entity is dead, lacks T or fails a filter.
  T* find(Entity entity) const {
    if constexpr (std::is_const_v<T>) {
      return static_cast<T*>(rows_->find(entity));
    } else {
      return static_cast<T*>(rows_->edit(entity));
    }
  }

  /// Throws in those cases.
  T& operator[](Entity entity) const {
    T* component = find(entity);
    if (!component) detail::throw_missing_component(entity, detail::type_id<T>);
    return *component;
  }

 private:
  friend detail::Access;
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
  Poses(const void* in, void*) : store_(static_cast<const detail::Store*>(in)) {}

  const detail::Store* store_;
};

}  // namespace tw
