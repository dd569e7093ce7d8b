#pragma once

#include <atomic>

#include <tickwork/runtime/jobs.hpp>
#include <tickwork/sim/detail/directory.hpp>
#include <tickwork/sim/detail/term.hpp>

namespace tw::detail {

/// The entities that match some terms, as a `Query` or a `Lookup` sees them. Any number of threads may use it at once.
///
/// A chunk that is to be written is copied, if others share it, by the first thread to reach it. It then stays where it
/// is until the system returns, so references, nested loops and lookups all see the same memory.
class Rows {
 public:
  std::size_t size() const { return size_; }
  std::size_t chunk_count() const { return chunk_count_; }
  Jobs& jobs() const { return *jobs_; }
  Simd simd() const { return *simd_; }

  /// Calls `body` on one chunk.
  virtual void visit(std::size_t chunk, FunctionRef<void(Call&)> body) = 0;

  /// Calls `body` on all rows, in ranges that depend on the number of threads.
  virtual void visit_in_parallel(FunctionRef<void(Call&)> body) = 0;

  /// The entity's value of the first term, which has this size. Null if it is dead or does not match.
  TICKWORK_LEAF const void* find(Entity entity, std::size_t size) const {
    const Slot slot = slots_.find(entity);
    const ColumnView* column = shortcuts_[slot.table].column;
    return column ? column->address(slot.row, size) : nullptr;
  }

  /// Like `find`, but for writing.
  void* edit(Entity entity, std::size_t size) {
    const Slot slot = slots_.find(entity);
    const auto [column, first_chunk] = shortcuts_[slot.table];
    if (!column) return nullptr;
    if (const std::size_t chunk = first_chunk + slot.row / chunk_rows; !is_owned(chunk)) [[unlikely]]
      own(chunk);
    return column->address(slot.row, size);
  }

  /// Prefetches what `find` or `edit` will need for two upcoming entities, of which `sooner` comes first.
  void prefetch(Entity sooner, Entity later, std::size_t size) const {
    slots_.prefetch(later);
    const Slot slot = slots_.find(sooner);
    const auto [column, first_chunk] = shortcuts_[slot.table];
    if (column && (!owned_ || is_owned(first_chunk + slot.row / chunk_rows)))
      prefetch_line(column->address(slot.row, size));
  }

 protected:
  /// What a lookup needs of a table.
  struct Shortcut {
    const ColumnView* column = nullptr;  ///< The first term's column. Null if the table does not match.
    std::size_t first_chunk = 0;
  };

  Rows(Jobs* jobs, const Simd* simd) : jobs_(jobs), simd_(simd) {}
  ~Rows() = default;

  /// Acquire pairs with the release in `own`: whoever sees the flag sees the new blocks.
  bool is_owned(std::size_t chunk) const { return std::atomic_ref(owned_[chunk]).load(std::memory_order_acquire) != 0; }

  /// Makes a chunk ready for writing.
  virtual void own(std::size_t chunk) = 0;

  SlotView slots_;
  const Shortcut* shortcuts_ = nullptr;  ///< By table.
  std::uint8_t* owned_ = nullptr;        ///< By chunk. Null if no term writes.
  std::size_t size_ = 0;
  std::size_t chunk_count_ = 0;

 private:
  Jobs* jobs_;
  const Simd* simd_;
};

}  // namespace tw::detail
