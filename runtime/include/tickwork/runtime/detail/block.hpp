// The memory of one column of one chunk. The world and its snapshots share blocks, and a block is
// written only by its sole holder, so "unchanged" and "the same block" mean the same thing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include <tickwork/runtime/detail/ref.hpp>

namespace tw::detail {

/// Rows in a chunk. It is fixed, so that no result depends on the number of workers.
inline constexpr std::size_t chunk_rows = 1024;

constexpr std::size_t chunks_for(std::size_t rows) { return (rows + chunk_rows - 1) / chunk_rows; }

class Shelf;

/// Kept apart from its bytes, so that counting references touches no cold memory.
struct Block : RefCount {
  std::byte* bytes = nullptr;  ///< Aligned to a cache line.
  std::uint64_t version = 0;   ///< Never zero, and never the same for two contents in one process.
  Shelf* shelf = nullptr;
  Block* next_free = nullptr;

  /// Gives the block a new version. Its sole holder calls this when it writes.
  void touch();
};

void retire(Block* block);

using BlockRef = Ref<Block>;

/// A column's chunk now (`to`) and, row for row, a tick before (`from`, which is null where nothing is blended).
struct Cell {
  BlockRef from;
  BlockRef to;
};

/// A block of the shelf's size, with arbitrary contents. The one freed last comes first, as it may be in cache.
/// Any thread.
BlockRef take_block(Shelf& shelf);

/// Recycles blocks by size, so that a steady tick allocates nothing. It must outlive its blocks.
class BlockPool {
 public:
  BlockPool();
  ~BlockPool();

  /// Where blocks of `bytes` come from. Any thread.
  Shelf& shelf(std::size_t bytes);

 private:
  struct Shelves;
  std::unique_ptr<Shelves> shelves_;
};

}  // namespace tw::detail
