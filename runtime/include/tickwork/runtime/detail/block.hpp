// The memory of one column of one chunk. The world and its snapshots share blocks, and a block is
// written only by its sole holder, so "unchanged" and "the same block" mean the same thing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include <tickwork/runtime/detail/ref.hpp>
#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

/// Rows in a chunk. It is fixed, so that no result depends on the number of workers.
inline constexpr std::size_t chunk_rows = 1024;

constexpr std::size_t chunks_for(std::size_t rows) { return (rows + chunk_rows - 1) / chunk_rows; }

class SizeClass;

/// A block's header. It is stored apart from the bytes, so that reference counting touches no cold memory, and on its
/// own cache line, to avoid false sharing with neighbouring headers.
struct alignas(64) Block : RefCount {
  std::byte* bytes = nullptr;  ///< Aligned to a cache line.
  std::size_t capacity = 0;
  std::uint64_t version = 0;  ///< Never zero. Within a process, different contents never share a version.
  SizeClass* size_class = nullptr;

  /// Set for values that own memory. Every slot then holds a constructed value, which is destroyed with the block.
  const Lifecycle* lifecycle = nullptr;
  std::size_t constructed = 0;

  /// Gives the block a new version. Its sole holder calls this when it writes.
  void touch() {
    if (version % version_run == 0) [[unlikely]]
      reserve_versions();
    ++version;
  }

 private:
  /// How many versions a block takes from the process's counter at a time. That keeps the workers off the counter.
  static constexpr std::uint64_t version_run = 1 << 16;

  void reserve_versions();
};

void retire(Block* block);

using BlockRef = Ref<Block>;

/// One chunk of a column at this tick (`to`) and, row for row, at the tick before (`from`). `from` is null if the
/// column is not blended.
struct Cell {
  BlockRef from;
  BlockRef to;
};

/// Recycles blocks by size, so that a steady tick allocates nothing. It must outlive its blocks. Any thread.
class BlockPool {
 public:
  BlockPool();
  ~BlockPool();

  /// Returns a block of at least `bytes`, with arbitrary contents. The block that this thread freed last is preferred,
  /// as it may still be in the cache.
  BlockRef take(std::size_t bytes);

  /// Returns a block for `room` values of a type. The first `count` are copies of `values`, and the caller assigns the
  /// rest.
  BlockRef take(TypeId type, std::size_t room, const void* values = nullptr, std::size_t count = 0);

  /// Returns to the system the memory of the blocks that have been free ever since the last call.
  void release_idle();

  /// The size of all blocks, in use or free, whose memory has not been given back.
  std::size_t resident_bytes() const;

 private:
  struct SizeClasses;
  std::unique_ptr<SizeClasses> classes_;
};

}  // namespace tw::detail
