#include <tickwork/runtime/detail/snapshot_pool.hpp>
#include <tickwork/runtime/snapshot.hpp>

namespace tw {

std::size_t Snapshot::size() const {
  std::size_t objects = 0;
  for (const Batch& batch : batches()) objects += batch.size();
  return objects;
}

// The pool holds a handle to each of its snapshots, so this runs only once the pool is gone.
void retire(const Snapshot* snapshot) { delete snapshot; }

detail::SnapshotPool::Draft detail::SnapshotPool::draft() {
  auto idle = std::ranges::find_if(snapshots_, &SnapshotRef::unique);
  if (idle == snapshots_.end()) {
    auto made = std::make_unique<Snapshot>();
    made->pool = blocks_;
    idle = snapshots_.insert(idle, SnapshotRef(made.release()));
  }
  return {*idle, const_cast<Snapshot&>(**idle)};
}

}  // namespace tw
