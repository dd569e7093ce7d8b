#include <tickwork/runtime/snapshot.hpp>

namespace tw {

std::size_t Snapshot::size() const {
  std::size_t objects = 0;
  for (const Batch& batch : batches()) objects += batch.size();
  return objects;
}

// The pool holds a handle to each of its snapshots, so this runs only once the pool is gone.
void retire(const Snapshot* snapshot) { delete snapshot; }

}  // namespace tw
