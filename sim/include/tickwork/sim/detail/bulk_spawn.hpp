#pragma once

#include <tuple>

#include <tickwork/sim/detail/command_buffer.hpp>
#include <tickwork/sim/detail/unfused.hpp>

namespace tw::detail {

/// How `World::spawn_many` stores what its function returns.
template <class Made>
struct BulkSpawn {
  static_assert(sizeof(Made) == 0, "The function of spawn_many must return the components in a std::tuple.");
};

template <class... Made>
struct BulkSpawn<std::tuple<Made...>> {
  static constexpr std::span<const TypeId> types = component_ids<std::remove_cvref_t<Made>...>;

  /// Whether they can go straight to their columns. A child must be entered under its parent, one at a time.
  static constexpr bool by_column =
      sizeof...(Made) <= max_parameters && !(std::is_same_v<std::remove_cvref_t<Made>, Parent> || ...);

  /// As `Entities::spawn_many` asks.
  template <class Make>
  TICKWORK_UNFUSED static void fill(Make& make, Call& call) {
    const std::array columns = call.out;
    const std::size_t rows = call.rows;
    const std::size_t first = call.first_row;
    std::size_t row = 0;
    try {
      for (; row < rows; ++row) store(make(first + row), columns, row, std::index_sequence_for<Made...>{});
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
