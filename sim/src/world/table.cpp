#include "world/table.hpp"

#include <cstring>

namespace tw::detail {

Table::Table(std::uint32_t index, std::span<const TypeId> types, BlockPool& pool)
    : index_(index), types_(types.begin(), types.end()), sole_module_(types[0]->module) {
  for (const TypeId type : types) {
    columns_.emplace_back(type, pool);
    if (type->module != sole_module_) sole_module_ = nullptr;
  }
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

void Table::snap(std::size_t row) {
  for (TableColumn& column : columns_) {
    const std::byte* value = column.at(row);
    const std::byte* earlier = column.before(row);
    if (earlier != value && std::memcmp(earlier, value, column.type()->size) != 0) {
      column.place(row, rows_beside(row), value, nullptr);
    }
  }
}

TableImage Table::image() {
  TableImage image{this, size_};
  image.cells.reserve(columns_.size() * chunk_count());
  for (const TableColumn& column : columns_)
    image.cells.insert(image.cells.end(), column.cells().begin(), column.cells().end());
  return image;
}

void Table::restore(const TableImage& image) {
  size_ = image.rows;
  for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].assign(image.column(i));
}

}  // namespace tw::detail
