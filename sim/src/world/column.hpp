#pragma once

#include <cstring>
#include <span>
#include <vector>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/sim/detail/directory.hpp>
#include <tickwork/sim/detail/packing.hpp>

#include "world/storage.hpp"

namespace tw::detail {

/// Copies one plain component inline if it has one of the common sizes. Returns false otherwise.
TICKWORK_ALWAYS_INLINE inline bool copy_if_common_size(std::byte* to, const std::byte* from, std::size_t size) {
  if (size == 8) {
    std::memcpy(to, from, 8);
  } else if (size == 12) {
    std::memcpy(to, from, 12);
  } else if (size == 4) {
    std::memcpy(to, from, 4);
  } else if (size == 16) {
    std::memcpy(to, from, 16);
  } else {
    return false;
  }
  return true;
}

inline void copy_value(std::byte* to, const std::byte* from, std::size_t size) {
  if (!copy_if_common_size(to, from, size)) std::memcpy(to, from, size);
}

/// One component of all the entities in a table, as chunks that are copied on write.
///
/// A blended column also keeps, in `Cell::from`, what each row held when the tick began. That is null until the chunk
/// is first written, and moves with the rows, so a snapshot's two ticks always line up.
///
/// Different threads may work on different chunks. Where a function takes `rows`, that is how many of the chunk's rows
/// are in use.
class alignas(64) TableColumn : public ColumnView {
 public:
  /// A column must not move once it has rows.
  TableColumn(TypeId type, Storage& storage);

  TypeId type() const { return type_; }
  bool blended() const { return publish_ == Publish::blended; }
  const std::vector<Cell>& cells() const { return cells_; }

  const std::byte* at(std::size_t row) const { return address(row, size_); }
  const std::byte* before(std::size_t row) const;

  /// Whether it was written since the last call.
  bool take_changed() { return changed_.lower(); }

  // Writing values.

  /// A chunk, made ready for new values to be written in place.
  std::byte* edit(std::size_t chunk, std::size_t rows) {
    Block& block = *cells_[chunk].to;
    if (publish_ != Publish::never || !cells_[chunk].to.unique()) return edit_shared(chunk, rows);
    changed_.raise();
    block.touch();
    return block.bytes;
  }

  /// A block to compute a chunk's new values into.
  BlockRef spare() const { return storage_->pool.take(type_, block_rows_); }

  /// Gives a row of a chunk that is ready for writing a packed value.
  void set(std::size_t row, const std::byte* value) {
    if (!copy_if_common_size(address(row, size_), value, plain_size_)) set_slow(row, value);
  }

  /// Installs a block from `spare`. If it holds the same values as the chunk, it is dropped instead. That check is made
  /// at once, while both are in the cache, or at the end of the tick if references into the block may be `kept`.
  void replace(std::size_t chunk, std::size_t rows, BlockRef values, bool kept);

  /// Sets what a row of a blended column held when the tick began.
  void set_before(std::size_t row, std::size_t rows, const std::byte* value);

  // Moving rows. The chunk that is written must be open.

  /// Makes a chunk's blocks its own, and gives them new versions.
  void open(std::size_t chunk, std::size_t rows);

  /// Gives a row a packed value that is not blended.
  void fill_row(std::size_t row, const std::byte* value) {
    set(row, value);
    if (blended()) fill_before(row, value);
  }

  /// Moves everything that another row holds into a row. The source is in this column or in one of the same type, and
  /// is not read again.
  void copy_row(std::size_t row, const TableColumn& source, std::size_t source_row) {
    if (blended()) copy_before(row, source, source_row);
    if (!copy_if_common_size(address(row, size_), source.at(source_row), plain_size_))
      copy_row_slow(row, source, source_row);
  }

  /// Ends the blend of rows that were filled through `address`, all in one chunk.
  void fill_before(std::size_t row, const std::byte* values, std::size_t count = 1) {
    if (const BlockRef& from = cells_[row / chunk_rows].from)
      copy_value(from->bytes + offset(row), values, count * size_);
  }

  /// Frees the memory that unused rows own. The range must not pass the end of their chunk.
  void release_rows(std::size_t begin, std::size_t end);

  // Changing the shape.

  /// Adds or drops chunks at the end.
  void resize(std::size_t chunk_count);

  /// Makes each block hold `block_rows` from now on. There must be at most one chunk, which gets new blocks.
  void resize_blocks(std::size_t block_rows, std::size_t rows);

  /// Takes a share in other chunks, in place of its own.
  void assign(std::span<const Cell> cells, std::size_t block_rows);

  // The start and end of a tick. These are only for a column of a published type.

  /// Whether a chunk may have a `from`, or have been made ready for writing and come out the same.
  SharedFlag& written() { return written_; }

  /// Makes the present the starting point of the next blend.
  void forget_blend(std::size_t chunk);

  /// Gives a chunk that came out the same its old block back, so that nothing is published, uploaded or redrawn.
  void restore_if_unchanged(std::size_t chunk, std::size_t rows);
  bool may_be_unchanged() const;

 private:
  std::size_t offset(std::size_t row) const { return row % chunk_rows * size_; }
  std::byte* edit_shared(std::size_t chunk, std::size_t rows);
  void copy_before(std::size_t row, const TableColumn& source, std::size_t source_row);
  void set_slow(std::size_t row, const std::byte* value);
  void copy_row_slow(std::size_t row, const TableColumn& source, std::size_t source_row);
  void note_write();
  bool holds(std::size_t chunk, std::size_t rows, const Block& values) const;
  BlockRef copy_of(const Block& block, std::size_t rows) const;
  void own(BlockRef& block, std::size_t rows) const;
  void install(std::size_t chunk, BlockRef values);

  std::byte*& address_of(std::size_t chunk) { return cells_.size() == 1 ? sole_address_ : addresses_[chunk]; }
  void fit_addresses();

  // What each tick reads comes first, within one cache line.
  std::byte* sole_address_ = nullptr;  // `chunks` points to this or to `addresses_`: the bytes of each `Cell::to`.
  std::vector<Cell> cells_;
  std::size_t size_;
  Publish publish_;
  SharedFlag changed_;
  SharedFlag written_;
  std::uint16_t plain_size_;  // Zero if its values own memory.
  TypeId type_;
  Storage* storage_;
  std::size_t block_rows_ = 0;
  std::vector<std::byte*> addresses_;
  std::vector<BlockRef> originals_;  // By chunk, for a published type: the shared block that a write has replaced.
};

}  // namespace tw::detail
