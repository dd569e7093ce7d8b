#pragma once

#include <tuple>

#include <tickwork/sim/detail/command_buffer.hpp>
#include <tickwork/sim/detail/unfused.hpp>

namespace tw::detail {

template <class Component>
std::tuple<Component> as_tuple(const Component& component) {
  return {component};
}
template <class... Components>
std::tuple<std::remove_cvref_t<Components>...> as_tuple(const std::tuple<Components...>& components) {
  return components;
}

template <class First, class Second>
auto as_tuple(const std::pair<First, Second>& components) {
  return as_tuple(std::tie(components.first, components.second));
}

/// What the function of `World::spawn_many` returns, as a tuple.
template <class Make>
auto made_by(Make& make, [[maybe_unused]] std::size_t index) {
  constexpr bool fits = requires { detail::as_tuple(make(index)); };
  static_assert(fits, "The function of spawn_many must take an index, and return a component or a std::tuple of them.");
  if constexpr (fits) {
    return detail::as_tuple(make(index));
  } else {
    return std::tuple();
  }
}

/// How such tuples are stored.
template <class Tuple>
struct BulkSpawn;

template <class... Made>
struct BulkSpawn<std::tuple<Made...>> {
  static constexpr std::span<const TypeId> types = component_ids<Made...>;

  /// Whether the values can be written straight to their columns. Children must be linked to their parents one at a
  /// time.
  static constexpr bool by_column = sizeof...(Made) <= max_parameters && !(std::is_same_v<Made, Parent> || ...);

  /// The `fill` callback of `Entities::spawn_many`. The ids go to `spawned`, unless that is null.
  template <class Make>
  TICKWORK_UNFUSED static void fill(Make& make, Call& call, Entity* spawned) {
    const auto* ids = static_cast<const Entity*>(call.in[0]);
    const std::array columns = call.out;
    const std::size_t rows = call.rows;
    const std::size_t first = call.first_row;
    std::size_t row = 0;
    try {
      for (; row < rows; ++row) {
        store(made_by(make, first + row), columns, row, std::index_sequence_for<Made...>{});
        if (spawned) spawned[first + row] = ids[row];
      }
    } catch (...) {
      call.rows = row;
      throw;
    }
  }

 private:
  template <std::size_t... I>
  static void store([[maybe_unused]] std::tuple<Made...>&& made,
                    [[maybe_unused]] const std::array<void*, max_parameters>& columns, [[maybe_unused]] std::size_t row,
                    std::index_sequence<I...>) {
    (store(columns[I], row, std::get<I>(made)), ...);
  }

  template <class T>
  static void store(void* column, std::size_t row, T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      pack(static_cast<std::byte*>(column) + row * packed_size<T>, value);
    } else {
      static_cast<T*>(column)[row] = std::move(value);
    }
  }
};

}  // namespace tw::detail
