#include <algorithm>

#include <tickwork/runtime/detail/snapshot_pool.hpp>

namespace tw::detail {

SnapshotPool::Draft SnapshotPool::draft() {
  // An unused snapshot would otherwise keep alive the blocks of a world that may be long gone.
  constexpr std::uint64_t max_unused_drafts = 64;
  ++drafts_;
  for (auto& [snapshot, drafted] : entries_) {
    if (drafts_ - drafted <= max_unused_drafts || !snapshot.unique()) continue;
    drafted = drafts_;
    SnapshotData& data = const_cast<Snapshot&>(*snapshot);
    for (std::size_t index = 0; index < data.batch_list.size(); ++index) {
      data.edit_batch(index).cells.clear();
      data.edit_batch(index).stamp = 0;
    }
  }

  auto idle = std::ranges::find_if(entries_, &SnapshotRef::unique, &Entry::snapshot);
  if (idle == entries_.end()) {
    auto made = std::make_unique<Snapshot>();
    made->pool = blocks_;
    idle = entries_.insert(idle, {SnapshotRef(made.release())});
  }
  idle->drafted = drafts_;
  return {idle->snapshot, const_cast<Snapshot&>(*idle->snapshot)};
}

}  // namespace tw::detail
