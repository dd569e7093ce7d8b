#include "world/table.hpp"

namespace tw::detail {

Table::Table(std::uint32_t index, std::span<const TypeId> types, BlockPool& pool)
    : index_(index), types_(types.begin(), types.end()) {
  for (const TypeId type : types) columns_.emplace_back(type, pool);
}

Entity Table::remove(std::size_t row) {
  const std::size_t last = size_ - 1;
  const Entity moved = row == last ? Entity{} : entity_at(last);
  const std::size_t rows = rows_beside(row);
  for (TableColumn& column : columns_) {
    column.mark_changed();
    if (moved) column.place(row, rows, column.at(last), column.before(last));
    if (last % chunk_rows == 0) column.drop_last_chunk();
  }
  size_ = last;
  return moved;
}

}  // namespace tw::detail
