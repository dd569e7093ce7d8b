#include "world/column.hpp"

#include <algorithm>

#include <tickwork/runtime/detail/values.hpp>

namespace tw::detail {

TableColumn::TableColumn(TypeId type, Storage& storage)
    : size_(type->size),
      publish_(type->publish),
      plain_size_(static_cast<std::uint16_t>(type->lifecycle ? 0 : size_)),
      type_(type),
      storage_(&storage) {}

const std::byte* TableColumn::before(std::size_t row) const {
  const Cell& cell = cells_[row / chunk_rows];
  return (cell.from ? cell.from : cell.to)->bytes + offset(row);
}

std::byte* TableColumn::edit_shared(std::size_t chunk, std::size_t rows) {
  note_write();
  Cell& cell = cells_[chunk];
  if (blended() && !cell.from) cell.from = cell.to;
  if (publish_ != Publish::never && !originals_[chunk] && !cell.to.unique()) originals_[chunk] = cell.to;
  own(cell.to, rows);
  return address_of(chunk) = cell.to->bytes;
}

void TableColumn::replace(std::size_t chunk, std::size_t rows, BlockRef values, bool kept) {
  Cell& cell = cells_[chunk];
  const bool seen = !cell.to.unique();
  if (kept) {
    if (publish_ != Publish::never && !originals_[chunk] && seen) originals_[chunk] = cell.to;
  } else if ((seen || !cell.from) && holds(chunk, rows, *values)) {
    return;
  }
  note_write();
  if (blended() && !cell.from) cell.from = std::move(cell.to);
  install(chunk, std::move(values));
}

void TableColumn::set_before(std::size_t row, std::size_t rows, const std::byte* value) {
  if (std::memcmp(before(row), value, size_) == 0) return;
  note_write();
  Cell& cell = cells_[row / chunk_rows];
  if (!cell.from) cell.from = cell.to;
  own(cell.from, rows);
  std::memcpy(cell.from->bytes + offset(row), value, size_);
}

void TableColumn::open(std::size_t chunk, std::size_t rows) {
  if (publish_ != Publish::never) originals_[chunk] = {};
  Cell& cell = cells_[chunk];
  if (cell.from) own(cell.from, rows);
  own(cell.to, rows);
  address_of(chunk) = cell.to->bytes;
}

void TableColumn::copy_before(std::size_t row, const TableColumn& source, std::size_t source_row) {
  Cell& cell = cells_[row / chunk_rows];
  if (!cell.from) {
    if (!source.cells_[source_row / chunk_rows].from) return;
    note_write();
    cell.from = copy_of(*cell.to, block_rows_);
  }
  copy_value(cell.from->bytes + offset(row), source.before(source_row), size_);
}

void TableColumn::set_slow(std::size_t row, const std::byte* value) {
  if (plain_size_ > 0) {
    std::memcpy(address(row, size_), value, size_);
  } else {
    type_->lifecycle->move(address(row, size_), unpacked(type_, value));
  }
}

void TableColumn::copy_row_slow(std::size_t row, const TableColumn& source, std::size_t source_row) {
  if (plain_size_ > 0) {
    std::memcpy(address(row, size_), source.at(source_row), size_);
  } else if (source.cells_[source_row / chunk_rows].to.unique()) {
    type_->lifecycle->move(address(row, size_), source.address(source_row, size_));
  } else {
    type_->lifecycle->copy(address(row, size_), source.at(source_row));
  }
}

void TableColumn::release_rows(std::size_t begin, std::size_t end) {
  if (plain_size_ > 0 || !cells_[begin / chunk_rows].to.unique()) return;
  Values blanks(type_);
  blanks.extend(end - begin);
  for (std::size_t row = begin; row < end; ++row) type_->lifecycle->move(address(row, size_), blanks[row - begin]);
}

void TableColumn::resize(std::size_t chunk_count) {
  const std::size_t old_count = cells_.size();
  cells_.resize(chunk_count);
  fit_addresses();
  if (publish_ != Publish::never) originals_.resize(chunk_count);
  for (std::size_t chunk = old_count; chunk < chunk_count; ++chunk) install(chunk, spare());
}

void TableColumn::resize_blocks(std::size_t block_rows, std::size_t rows) {
  block_rows_ = block_rows;
  if (cells_.empty()) return;
  changed_.raise();
  if (publish_ != Publish::never) originals_[0] = {};
  if (BlockRef& from = cells_[0].from) from = copy_of(*from, rows);
  install(0, copy_of(*cells_[0].to, rows));
}

void TableColumn::assign(std::span<const Cell> cells, std::size_t block_rows) {
  note_write();
  block_rows_ = block_rows;
  cells_.assign(cells.begin(), cells.end());
  fit_addresses();
  for (std::size_t chunk = 0; chunk < cells.size(); ++chunk) address_of(chunk) = cells[chunk].to->bytes;
  if (publish_ != Publish::never) originals_.assign(cells.size(), {});
}

void TableColumn::forget_blend(std::size_t chunk) {
  if (originals_[chunk]) originals_[chunk] = {};
  if (!cells_[chunk].from) return;
  cells_[chunk].from = {};
  changed_.raise();
}

void TableColumn::restore_if_unchanged(std::size_t chunk, std::size_t rows) {
  BlockRef original = std::exchange(originals_[chunk], {});
  if (!original || !holds(chunk, rows, *original)) return;
  if (cells_[chunk].from == original) cells_[chunk].from = {};
  install(chunk, std::move(original));
}

bool TableColumn::may_be_unchanged() const {
  return std::ranges::any_of(originals_, [](const BlockRef& original) { return static_cast<bool>(original); });
}

void TableColumn::note_write() {
  changed_.raise();
  if (publish_ == Publish::never) return;
  written_.raise();
  storage_->built_in_written.raise();
}

bool TableColumn::holds(std::size_t chunk, std::size_t rows, const Block& values) const {
  return std::memcmp(chunks[chunk], values.bytes, rows * size_) == 0;
}

BlockRef TableColumn::copy_of(const Block& block, std::size_t rows) const {
  return storage_->pool.take(type_, block_rows_, block.bytes, rows);
}

void TableColumn::own(BlockRef& block, std::size_t rows) const {
  if (block.unique()) {
    block->touch();
  } else {
    block = copy_of(*block, rows);
  }
}

/// Call it after the number of cells has changed.
void TableColumn::fit_addresses() {
  addresses_.resize(cells_.size() == 1 ? 0 : cells_.size());
  chunks = cells_.size() == 1 ? &sole_address_ : addresses_.data();
  if (!cells_.empty() && cells_[0].to) address_of(0) = cells_[0].to->bytes;
}

void TableColumn::install(std::size_t chunk, BlockRef values) {
  address_of(chunk) = values->bytes;
  cells_[chunk].to = std::move(values);
}

}  // namespace tw::detail
