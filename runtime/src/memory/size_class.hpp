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
/// A thread takes from and gives to a cache of its own, and goes to the depot that all share only for half a cache at a
/// time. Threads that outnumber the caches share them.
class SizeClass {
 public:
  SizeClass(std::size_t block_size, std::atomic<std::uint64_t>& versions);

  Block* take();
  void give_back(Block* block);

  std::uint64_t reserve_versions(std::uint64_t count) { return versions_.fetch_add(count, std::memory_order_relaxed); }

  // As those of `BlockPool`.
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
  std::size_t released_ = 0;   // So many at its bottom have no memory.
  std::size_t idle_ = 0;       // So many at its bottom have lain there since `release_idle`.
  std::deque<Block> blocks_;
  std::vector<Pages> slabs_;
};

}  // namespace tw::detail
