#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

#include <tickwork/runtime/detail/block.hpp>
#include <tickwork/runtime/detail/pages.hpp>

namespace tw::detail {

/// The blocks of one size. Any thread.
///
/// Each thread allocates from and frees to its own cache, and exchanges half a cache at a time with the shared depot.
/// If there are more threads than caches, they share them.
class SizeClass {
 public:
  SizeClass(std::size_t block_size, std::atomic<std::uint64_t>& versions);

  Block* take();
  void give_back(Block* block);

  std::uint64_t reserve_versions(std::uint64_t count) { return versions_.fetch_add(count, std::memory_order_relaxed); }

  // See the functions of the same names in `BlockPool`.
  void release_idle();
  std::size_t resident_bytes();

 private:
  static constexpr std::size_t max_batch = 16;

  struct alignas(cache_line) Cache {
    std::mutex mutex;  // Taken before the depot's.
    std::size_t count = 0;
    std::array<Block*, 2 * max_batch> blocks;
  };

  Cache& own_cache();
  Block* steal();
  void refill(Cache& cache);
  void spill(Cache& cache, std::size_t count);
  void empty_caches();
  void grow();

  std::size_t block_size_;
  std::size_t batch_;
  std::atomic<std::uint64_t>& versions_;
  std::array<Cache, 32> caches_;

  std::mutex mutex_;           // Guards the rest.
  std::vector<Block*> depot_;  // A stack, with room for every block.
  std::size_t released_ = 0;   // This many blocks at the bottom of the depot have no resident memory.
  std::size_t idle_ = 0;       // This many blocks at the bottom have been unused since the last `release_idle`.
  std::deque<Block> blocks_;
  std::vector<Pages> slabs_;
};

}  // namespace tw::detail
