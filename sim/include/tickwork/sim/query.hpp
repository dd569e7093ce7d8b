#pragma once

#include <tickwork/runtime/jobs.hpp>
#include <tickwork/sim/lookup.hpp>

namespace tw {

/// All entities that match, for a system that runs once a tick. The terms are `T`, `const T`, `T*`, `Out<T>`, `Entity`,
/// `With<T>` and `Without<T>`, and a callback receives one argument for each term that is not a filter:
///
///   [](tw::Query<const Mass, tw::With<Ship>> ships) { ships.each([](const Mass& mass) { ... }); }
///
/// Loops may be nested. The query, and any reference to a component, is valid until the system returns.
template <class... Terms>
class Query {
  using Runner = detail::Kernel<detail::Writing::in_place, detail::ParameterFor<Terms>...>;
  using Arguments = detail::ArgumentsOf<Terms...>;
  using NumberedArguments = detail::ArgumentsOf<const std::size_t, Terms...>;

 public:
  /// How many entities match.
  std::size_t size() const { return rows_->size(); }

  /// Calls `function` for each entity, in a fixed order, on the calling thread.
  template <class F>
  void each(F&& function) const {
    run_here(function);
  }

  /// Calls `function` for each entity, on all threads. The function may change nothing but its arguments.
  template <class F>
  void parallel_each(const F& function) const {
    run_on_all(function);
  }

  /// Like `parallel_each`, but calls `function(index, ...)`. The index is below `size()`, and counts in the order of
  /// `each`. The function may also change data that belongs to that index alone, such as an element of an array.
  template <class F>
  void parallel_enumerate(const F& function) const {
    enumerate_on_all(function);
  }

  /// The threads that these loops run on.
  Jobs& jobs() const { return rows_->jobs(); }

  /// Folds what `value` returns for each entity, on all threads and in a fixed order. See `Jobs::reduce`.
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

}  // namespace tw
