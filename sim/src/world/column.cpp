#include "world/column.hpp"

#include <cstring>

namespace tw::detail {

const std::byte* TableColumn::before(std::size_t row) const {
  const Cell& cell = cells_[row / chunk_rows];
  return (cell.from ? cell.from : cell.to)->bytes + offset(row);
}

std::byte* TableColumn::edit(std::size_t chunk, std::size_t rows) {
  Cell& cell = cells_[chunk];
  if (blended() && !cell.from) cell.from = cell.to;
  return own(cell.to, rows);
}

void TableColumn::replace(std::size_t chunk, std::size_t rows, BlockRef values) {
  Cell& cell = cells_[chunk];
  if (std::memcmp(cell.to->bytes, values->bytes, rows * type_->size) == 0) return;
  if (blended() && !cell.from) cell.from = std::move(cell.to);
  cell.to = std::move(values);
}

void TableColumn::place(std::size_t row, std::size_t rows, const std::byte* value, const std::byte* earlier) {
  mark_changed();
  if (row / chunk_rows == cells_.size()) cells_.push_back({{}, spare()});
  Cell& cell = cells_[row / chunk_rows];
  // A source may lie in a block that `own` lets go of. That block is shared, and only this thread frees blocks.
  if (earlier && earlier != value && !cell.from) cell.from = cell.to;
  if (cell.from) std::memmove(own(cell.from, rows) + offset(row), earlier ? earlier : value, type_->size);
  std::memmove(own(cell.to, rows) + offset(row), value, type_->size);
}

void TableColumn::assign(std::span<const Cell> cells) {
  mark_changed();
  cells_.assign(cells.begin(), cells.end());
}

void TableColumn::begin_tick() {
  if (!std::exchange(written_, false) || !blended()) return;
  changed_ = true;
  for (Cell& cell : cells_) cell.from = {};
}

std::byte* TableColumn::own(BlockRef& block, std::size_t rows) {
  if (block.unique()) {
    block->touch();
  } else {
    BlockRef copy = spare();
    std::memcpy(copy->bytes, block->bytes, rows * type_->size);
    block = std::move(copy);
  }
  return block->bytes;
}

}  // namespace tw::detail
