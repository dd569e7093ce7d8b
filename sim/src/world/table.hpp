#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <tickwork/runtime/entity.hpp>

#include "world/column.hpp"

namespace tw::detail {

class Table;

/// What a table holds at one moment. It shares the table's blocks, and so copies no component.
struct TableImage {
  Table* table;
  std::size_t rows = 0;
  std::vector<Cell> cells{};  ///< Column by column.

  std::span<const Cell> column(std::size_t index) const {
    return std::span(cells).subspan(index * chunks_for(rows), chunks_for(rows));
  }
  std::size_t chunk_size(std::size_t chunk) const { return std::min(chunk_rows, rows - chunk * chunk_rows); }
  std::span<const Entity> ids(std::size_t chunk) const {
    return {reinterpret_cast<const Entity*>(cells[chunk].to->bytes), chunk_size(chunk)};
  }
};

/// The entities that have one set of components. Rows are dense: removing one moves the last into its place.
class Table {
 public:
  /// `types` starts with `Entity`, and the rest are in the order of their names.
  Table(std::uint32_t index, std::span<const TypeId> types, BlockPool& pool);

  /// Its place among the world's tables, in the order of their making.
  std::uint32_t index() const { return index_; }

  std::span<const TypeId> types() const { return types_; }
  std::span<TableColumn> columns() { return columns_; }
  std::span<const TableColumn> columns() const { return columns_; }

  /// Null if the table has no such column.
  TableColumn* find(TypeId type) {
    const auto found = type->module == sole_module_ ? std::ranges::find(types_, type.address(), &TypeId::address)
                                                    : std::ranges::find(types_, type);
    return found == types_.end() ? nullptr : &columns_[found - types_.begin()];
  }

  std::size_t size() const { return size_; }
  std::size_t chunk_count() const { return chunks_for(size_); }
  std::size_t chunk_size(std::size_t chunk) const { return std::min(chunk_rows, size_ - chunk * chunk_rows); }

  /// How many rows the chunk of `row` has, which is what copying it on write takes.
  std::size_t rows_beside(std::size_t row) const { return chunk_size(row / chunk_rows); }

  Entity entity_at(std::size_t row) const { return *reinterpret_cast<const Entity*>(columns_.front().at(row)); }

  /// Counts a new last row, which the caller has placed in every column.
  void grow() { ++size_; }

  /// Removes a row. Returns the entity that took its place, if any did.
  Entity remove(std::size_t row);

  /// Makes a row's earlier values its present ones, so that it is not blended.
  void snap(std::size_t row);

  TableImage image();
  void restore(const TableImage& image);

 private:
  std::uint32_t index_;
  std::vector<TypeId> types_;
  const char* sole_module_;  // If one describes all of those, an address is enough to find its types. Else null.
  std::vector<TableColumn> columns_;
  std::size_t size_ = 0;
};

}  // namespace tw::detail
