#pragma once

#include <tuple>

#include <tickwork/sim/detail/command_buffer.hpp>
#include <tickwork/sim/detail/unfused.hpp>

namespace tw::detail {

/// What the function of `World::spawn_many` returns, as a tuple.
template <class Component>
std::tuple<Component> as_tuple(const Component& component) {
  return {component};
}
template <class... Components>
std::tuple<std::remove_cvref_t<Components>...> as_tuple(const std::tuple<Components...>& components) {
  return components;
}

/// How such tuples are stored.
template <class Tuple>
struct BulkSpawn;

template <class... Made>
struct BulkSpawn<std::tuple<Made...>> {
  static constexpr std::span<const TypeId> types = component_ids<Made...>;

  /// Whether they can go straight to their columns. A child must be entered under its parent, one at a time.
  static constexpr bool by_column = sizeof...(Made) <= max_parameters && !(std::is_same_v<Made, Parent> || ...);

  /// As `Entities::spawn_many` asks.
  template <class Make>
  TICKWORK_UNFUSED static void fill(Make& make, Call& call) {
    const std::array columns = call.out;
    const std::size_t rows = call.rows;
    const std::size_t first = call.first_row;
    std::size_t row = 0;
    try {
      for (; row < rows; ++row) store(as_tuple(make(first + row)), columns, row, std::index_sequence_for<Made...>{});
    } catch (...) {
      call.rows = row;
      throw;
    }
  }

 private:
  template <std::size_t... I>
  static void store([[maybe_unused]] const std::tuple<Made...>& made,
                    [[maybe_unused]] const std::array<void*, max_parameters>& columns, [[maybe_unused]] std::size_t row,
                    std::index_sequence<I...>) {
    (pack(static_cast<std::byte*>(columns[I]) + row * packed_size<Made>, std::get<I>(made)), ...);
  }
};

}  // namespace tw::detail
