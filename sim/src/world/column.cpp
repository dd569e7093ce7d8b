#include "world/column.hpp"

#include <algorithm>
#include <cstring>

namespace tw::detail {

const std::byte* TableColumn::before(std::size_t row) const {
  const Cell& cell = cells_[row / chunk_rows];
  return (cell.from ? cell.from : cell.to)->bytes + offset(row);
}

std::byte* TableColumn::edit(std::size_t chunk, std::size_t rows) {
  Cell& cell = cells_[chunk];
  if (blended() && !cell.from) cell.from = cell.to;
  keep_original(chunk);
  return own(cell.to, rows);
}

void TableColumn::replace(std::size_t chunk, BlockRef values) {
  Cell& cell = cells_[chunk];
  if (blended() && !cell.from) cell.from = std::move(cell.to);
  cell.to = std::move(values);
}

bool TableColumn::holds(std::size_t chunk, std::size_t rows, const Block& values) const {
  return std::memcmp(cells_[chunk].to->bytes, values.bytes, rows * type_->size) == 0;
}

void TableColumn::keep_original(std::size_t chunk) {
  const BlockRef& block = cells_[chunk].to;
  if (type_->publish != Publish::never && !originals_[chunk] && !block.unique()) originals_[chunk] = block;
}

void TableColumn::place(std::size_t row, std::size_t rows, const std::byte* value, const std::byte* earlier) {
  mark_changed();
  if (row / chunk_rows == cells_.size()) {
    cells_.push_back({{}, spare()});
    originals_.emplace_back();
  }
  Cell& cell = cells_[row / chunk_rows];
  // A source may lie in a block that `own` lets go of. That block is shared, and only this thread frees blocks.
  if (earlier && earlier != value && !cell.from) cell.from = cell.to;
  if (cell.from) std::memmove(own(cell.from, rows) + offset(row), earlier ? earlier : value, type_->size);
  std::memmove(own(cell.to, rows) + offset(row), value, type_->size);
}

void TableColumn::assign(std::span<const Cell> cells) {
  mark_changed();
  cells_.assign(cells.begin(), cells.end());
  originals_.assign(cells.size(), {});
}

void TableColumn::drop_last_chunk() {
  cells_.pop_back();
  originals_.pop_back();
}

void TableColumn::begin_tick() {
  if (!std::exchange(written_, false) || !blended()) return;
  changed_ = true;
  for (Cell& cell : cells_) cell.from = {};
}

void TableColumn::restore_unchanged(std::size_t rows) {
  for (std::size_t chunk = 0; chunk < cells_.size(); ++chunk) {
    BlockRef original = std::exchange(originals_[chunk], {});
    if (!original || !holds(chunk, std::min(chunk_rows, rows - chunk * chunk_rows), *original)) continue;
    Cell& cell = cells_[chunk];
    if (cell.from == original) cell.from = {};
    cell.to = std::move(original);
  }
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
