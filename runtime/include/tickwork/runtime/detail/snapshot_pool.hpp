#pragma once

#include <memory>
#include <vector>

#include <tickwork/runtime/snapshot.hpp>

namespace tw::detail {

/// Hands out snapshots that nobody reads any more. For the publishing thread alone.
class SnapshotPool {
 public:
  /// A snapshot to fill in through `data` before `snapshot` is shared. A batch whose stamp is not zero still holds what
  /// it last showed, so that a publisher need only overwrite the difference.
  struct Draft {
    SnapshotRef snapshot;
    SnapshotData& data;
  };

  explicit SnapshotPool(std::shared_ptr<BlockPool> blocks) : blocks_(std::move(blocks)) {}

  Draft draft();

 private:
  struct Entry {
    SnapshotRef snapshot;
    std::uint64_t drafted = 0;  // The value of `drafts_` when it last was, or was emptied.
  };

  std::shared_ptr<BlockPool> blocks_;
  std::vector<Entry> entries_;
  std::uint64_t drafts_ = 0;
};

}  // namespace tw::detail
