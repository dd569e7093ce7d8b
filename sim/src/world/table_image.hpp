#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <span>
#include <vector>

#include <tickwork/runtime/detail/block.hpp>
#include <tickwork/runtime/entity.hpp>

namespace tw::detail {

/// A set of components. Both lists start with `Entity`, and the rest are in the order of their names.
struct Archetype {
  std::vector<TypeId> types;
  std::vector<TypeId> stored;  ///< The types that have a column, which is all but the tags.

  /// The column of a type. For a tag, or a type that is not there, it is 0: the column of the ids.
  std::size_t column_of(TypeId type) const {
    return static_cast<std::size_t>(std::ranges::find(stored, type) - stored.begin()) % stored.size();
  }
};

/// How many rows each block has room for in a table that is cut to fit `rows`.
constexpr std::size_t block_rows_for(std::size_t rows) { return std::bit_ceil(std::min(rows, chunk_rows)); }

/// What a table holds at one moment. It shares the table's blocks, and so copies no component.
struct TableImage {
  std::shared_ptr<const Archetype> archetype{};
  std::size_t rows = 0;
  std::size_t block_rows = 0;
  std::vector<Cell> cells{};  ///< Column by column.

  std::span<const Cell> column(std::size_t index) const {
    return std::span(cells).subspan(index * chunks_for(rows), chunks_for(rows));
  }
  std::size_t chunk_size(std::size_t chunk) const { return std::min(chunk_rows, rows - chunk * chunk_rows); }
  std::byte* at(std::size_t column_index, std::size_t row) const {
    return column(column_index)[row / chunk_rows].to->bytes + row % chunk_rows * archetype->stored[column_index]->size;
  }
  std::span<const Entity> ids(std::size_t chunk) const {
    return {reinterpret_cast<const Entity*>(cells[chunk].to->bytes), chunk_size(chunk)};
  }
};

}  // namespace tw::detail
