#pragma once

#include <span>
#include <utility>
#include <vector>

#include <tickwork/runtime/detail/block.hpp>
#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

/// One component of all the entities in a table, as chunks that are copied on write.
///
/// A blended column also keeps, in `Cell::from`, what each row held when the tick began. That is null until the chunk
/// is first written, and moves with the rows, so a snapshot's two ticks always line up.
///
/// Different threads may work on different chunks, once one of them has called `mark_changed`.
class TableColumn {
 public:
  TableColumn(TypeId type, BlockPool& pool) : type_(type), shelf_(&pool.shelf(type->size * chunk_rows)) {}

  TypeId type() const { return type_; }
  const std::vector<Cell>& cells() const { return cells_; }

  const std::byte* at(std::size_t row) const { return cells_[row / chunk_rows].to->bytes + offset(row); }
  const std::byte* before(std::size_t row) const;

  /// Must come before any write, so that publishing and the next tick look at this column.
  void mark_changed() { changed_ = written_ = true; }

  /// Whether it was marked since the last call.
  bool take_changed() { return std::exchange(changed_, false); }

  /// A chunk that holds `rows`, made ready for new values to be written in place.
  std::byte* edit(std::size_t chunk, std::size_t rows);

  /// A block to compute a chunk's new values into, and the call that installs it.
  BlockRef spare() const { return take_block(*shelf_); }
  void replace(std::size_t chunk, BlockRef values);

  /// Has `end_tick` compare the chunk with what it holds now. `edit` does this itself.
  void keep_original(std::size_t chunk);

  /// Whether the first `rows` of a block are what the chunk holds.
  bool holds(std::size_t chunk, std::size_t rows, const Block& values) const;

  /// Sets what a row holds now and held before, in a chunk of `rows`; the row may be the next one of the column.
  /// With null for `earlier` the row is not blended.
  void place(std::size_t row, std::size_t rows, const std::byte* value, const std::byte* earlier);

  /// Takes a share in other chunks, in place of its own.
  void assign(std::span<const Cell> cells);

  void drop_last_chunk();

  /// Makes the present the starting point of the next blend.
  void begin_tick();

  /// Gives each chunk that was made ready for writing, but came out the same, its old block back, so that nothing is
  /// published, uploaded or redrawn. The column has `rows`.
  void end_tick(std::size_t rows) {
    if (written_ && type_->publish != Publish::never) restore_unchanged(rows);
  }

 private:
  bool blended() const { return type_->publish == Publish::blended; }
  std::size_t offset(std::size_t row) const { return row % chunk_rows * type_->size; }
  void restore_unchanged(std::size_t rows);
  std::byte* own(BlockRef& block, std::size_t rows);

  TypeId type_;
  Shelf* shelf_;
  std::vector<Cell> cells_;
  std::vector<BlockRef> originals_;  // By chunk: the shared block that a write has taken the place of, if any.
  bool changed_ = false;             // Since the last snapshot.
  bool written_ = false;             // Since the tick began.
};

}  // namespace tw::detail
