#pragma once

#include <atomic>
#include <utility>
#include <vector>

#include <tickwork/runtime/detail/block.hpp>

namespace tw::detail {

class Table;

/// A flag that threads may raise concurrently, and that is read or lowered only once they have been joined.
class SharedFlag {
 public:
  /// It reads first, so that threads which find the flag up do not take its cache line from each other.
  void raise() {
    const std::atomic_ref flag(up_);
    if (!flag.load(std::memory_order_relaxed)) flag.store(true, std::memory_order_relaxed);
  }

  bool up() const { return up_; }
  bool lower() { return std::exchange(up_, false); }

 private:
  bool up_ = false;
};

/// What all tables of a world share.
struct Storage {
  BlockPool& pool;

  /// Incremented whenever tables are settled, which happens before anything shares a block or reads its version. A
  /// chunk that was opened for adding and removing rows stays open until the epoch changes.
  std::uint64_t epoch = 1;

  /// Tables are visited in the order of the names that format 1 has for their components, as its recordings need.
  bool format_1_order = false;

  std::uint64_t tables_made = 0;
  std::vector<Table*> unsettled{};  ///< The tables that have gained or lost rows since they were last settled.
  SharedFlag built_in_written{};    ///< Whether a column of a published type was written since the tick began.
};

}  // namespace tw::detail
