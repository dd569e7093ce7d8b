#pragma once

#include <memory>
#include <vector>

#include <tickwork/runtime/snapshot.hpp>

namespace tw::detail {

/// Recycles snapshots that no reader holds any more. For the publishing thread only.
class SnapshotPool {
 public:
  /// A snapshot to fill in through `data` before `snapshot` is shared. A batch with a nonzero stamp still has its
  /// previous contents, so a publisher need only overwrite what changed.
  struct Draft {
    SnapshotRef snapshot;
    SnapshotData& data;
  };

  explicit SnapshotPool(std::shared_ptr<BlockPool> blocks) : blocks_(std::move(blocks)) {}

  Draft draft();

 private:
  struct Entry {
    SnapshotRef snapshot;
    std::uint64_t drafted = 0;  // The value of `drafts_` when it was last drafted or emptied.
  };

  std::shared_ptr<BlockPool> blocks_;
  std::vector<Entry> entries_;
  std::uint64_t drafts_ = 0;
};

}  // namespace tw::detail
