#include "memory/size_class.hpp"

#include <algorithm>
#include <bit>

namespace tw::detail {
namespace {

/// Batches of large blocks are shorter, so that a cache withholds at most about this many bytes from other threads.
constexpr std::size_t max_batch_bytes = std::size_t{256} << 10;

}  // namespace

SizeClass::SizeClass(std::size_t block_size, std::atomic<std::uint64_t>& versions)
    : block_size_(block_size),
      batch_(std::clamp<std::size_t>(max_batch_bytes / block_size, 1, max_batch)),
      versions_(versions) {}

Block* SizeClass::take() {
  Cache& cache = own_cache();
  for (bool searched = false;; searched = true) {
    {
      const std::scoped_lock lock(cache.mutex);
      if (cache.count == 0) {
        const std::scoped_lock depot(mutex_);
        if (depot_.empty() && searched) grow();
        refill(cache);
      }
      if (cache.count > 0) return cache.blocks[--cache.count];
    }
    if (Block* block = steal()) return block;
  }
}

/// Takes a block from any cache, and leaves half of the rest in the depot. So the pool grows only when all are in use.
Block* SizeClass::steal() {
  for (Cache& cache : caches_) {
    const std::scoped_lock lock(cache.mutex);
    if (cache.count == 0) continue;
    spill(cache, cache.count / 2);
    return cache.blocks[--cache.count];
  }
  return nullptr;
}

void SizeClass::give_back(Block* block) {
  Cache& cache = own_cache();
  const std::scoped_lock lock(cache.mutex);
  if (cache.count == 2 * batch_) spill(cache, batch_);
  cache.blocks[cache.count++] = block;
}

void SizeClass::release_idle() {
  empty_caches();
  const std::scoped_lock lock(mutex_);
  const std::span idle = std::span(depot_).first(idle_).subspan(std::min(released_, idle_));
  std::ranges::sort(idle, std::greater{}, &Block::bytes);
  // Adjacent blocks are released together, as a small block covers no whole page by itself.
  for (auto last = idle.begin(); last != idle.end();) {
    auto first = last;
    while (first + 1 != idle.end() && first[1]->bytes + block_size_ == first[0]->bytes) ++first;
    release_pages({(*first)->bytes, (*last)->bytes + block_size_});
    last = first + 1;
  }
  released_ += idle.size();
  idle_ = depot_.size();
}

std::size_t SizeClass::resident_bytes() {
  const std::scoped_lock lock(mutex_);
  return (blocks_.size() - released_) * block_size_;
}

SizeClass::Cache& SizeClass::own_cache() {
  static std::atomic<std::size_t> threads{0};
  thread_local const std::size_t thread = threads.fetch_add(1, std::memory_order_relaxed);
  return caches_[thread % caches_.size()];
}

/// Call it with both mutexes held. Blocks whose pages were released are taken one at a time, and so only when they are
/// needed.
void SizeClass::refill(Cache& cache) {
  cache.count = std::min(depot_.size(), std::clamp<std::size_t>(depot_.size() - released_, 1, batch_));
  const std::size_t left = depot_.size() - cache.count;
  std::ranges::copy(std::span(depot_).subspan(left), cache.blocks.begin());
  depot_.resize(left);
  released_ = std::min(released_, left);
  idle_ = std::min(idle_, left);
}

/// Moves the coldest blocks of a cache, whose mutex is held, to the depot.
void SizeClass::spill(Cache& cache, std::size_t count) {
  const std::span blocks = std::span(cache.blocks).first(cache.count);
  {
    const std::scoped_lock lock(mutex_);
    depot_.insert(depot_.end(), blocks.begin(), blocks.begin() + static_cast<std::ptrdiff_t>(count));
  }
  std::ranges::copy(blocks.subspan(count), blocks.begin());
  cache.count -= count;
}

void SizeClass::empty_caches() {
  for (Cache& cache : caches_) {
    const std::scoped_lock lock(cache.mutex);
    if (cache.count > 0) spill(cache, cache.count);
  }
}

/// Doubles the blocks while they are few, then adds two huge pages at a time. The depot is empty.
void SizeClass::grow() {
  std::size_t size = std::max(block_size_, std::min(blocks_.size() * block_size_, 2 * huge_page));
  if (size >= huge_page / 2) size = (size + huge_page - 1) / huge_page * huge_page;
  const std::size_t count = size / block_size_;
  depot_.reserve(std::bit_ceil(blocks_.size() + count));
  std::byte* slab = slabs_.emplace_back(allocate_pages(size)).get();
  for (std::size_t i = count; i-- > 0;) {  // Backwards, so that they are taken in address order.
    Block& block = blocks_.emplace_back();
    block.bytes = slab + i * block_size_;
    block.capacity = block_size_;
    block.size_class = this;
    depot_.push_back(&block);
    released_ = depot_.size();
  }
}

}  // namespace tw::detail
