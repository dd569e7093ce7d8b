#include "jobs/worker_priority.hpp"

#include <atomic>
#include <mutex>
#include <vector>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/system.hpp>

namespace tw::detail {
namespace {

struct Worker;

/// The atomics here are relaxed: they spare each job the lock, and change only under it.
struct WorkerPool {
  std::mutex mutex;
  std::atomic<int> requests{0};
  std::vector<Worker*> lowered;
};

WorkerPool& worker_pool() {
  static auto& pool = *new WorkerPool;  // Workers may outlive any static object.
  return pool;
}

struct Worker {
  os::ThreadId id = os::thread_id();
  std::atomic<bool> is_low{false};

  ~Worker() {
    const std::scoped_lock lock(worker_pool().mutex);
    std::erase(worker_pool().lowered, this);
  }
};

}  // namespace

LowWorkerPriority::LowWorkerPriority() {
  const std::scoped_lock lock(worker_pool().mutex);
  worker_pool().lowered.reserve(64);  // So that a worker which joins late allocates nothing.
  ++worker_pool().requests;
}

LowWorkerPriority::~LowWorkerPriority() {
  WorkerPool& pool = worker_pool();
  const std::scoped_lock lock(pool.mutex);
  if (--pool.requests > 0) return;
  for (Worker* worker : pool.lowered) {
    os::set_priority(worker->id, os::Priority::normal);
    worker->is_low.store(false, std::memory_order_relaxed);
  }
  pool.lowered.clear();
}

void LowWorkerPriority::apply_to_this_worker() {
  WorkerPool& pool = worker_pool();
  if (pool.requests.load(std::memory_order_relaxed) == 0) return;
  auto& worker = per_thread<Worker>();
  if (worker.is_low.load(std::memory_order_relaxed)) return;

  const std::scoped_lock lock(pool.mutex);
  if (pool.requests == 0) return;
  os::set_priority(worker.id, os::Priority::low);
  worker.is_low.store(true, std::memory_order_relaxed);
  pool.lowered.push_back(&worker);
}

}  // namespace tw::detail
