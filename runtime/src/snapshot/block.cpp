#include <sys/mman.h>
#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <new>
#include <vector>

#include <tickwork/runtime/detail/block.hpp>

namespace tw::detail {
namespace {

constexpr std::size_t block_alignment = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

constexpr std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

struct FreeSlab {
  std::align_val_t alignment;
  void operator()(std::byte* slab) const { ::operator delete(slab, alignment); }
};

using Slab = std::unique_ptr<std::byte, FreeSlab>;

/// Large slabs ask for huge pages: a big world is streamed through once a tick, and would miss the TLB throughout.
Slab make_slab(std::size_t size) {
  const bool huge = size >= huge_page;
  const std::align_val_t alignment{huge ? huge_page : block_alignment};
  Slab slab(static_cast<std::byte*>(::operator new(size, alignment)), FreeSlab{alignment});
#ifdef MADV_HUGEPAGE
  if (huge) madvise(slab.get(), size, MADV_HUGEPAGE);  // Only advice, so a refusal changes nothing.
#endif
  return slab;
}

/// Versions are unique in the process, so that a display may cache by them whichever simulation it is shown.
std::atomic<std::uint64_t> versions_reserved{0};

}  // namespace

/// The blocks of one size.
class Shelf {
 public:
  Shelf(std::size_t block_size, std::atomic<std::uint64_t>& versions) : block_size_(block_size), versions_(versions) {}

  std::uint64_t reserve_versions(std::uint64_t count) { return versions_.fetch_add(count, std::memory_order_relaxed); }

  Block* take() {
    // With one taker at a time, no block can leave the list and come back between the two steps below.
    const std::scoped_lock lock(mutex_);
    // Acquire pairs with the release in `give_back`, which hands over the block and its link.
    if (!free_.load(std::memory_order_acquire)) grow();
    Block* block = free_.load(std::memory_order_acquire);
    while (!free_.compare_exchange_weak(block, block->next_free, std::memory_order_acquire)) {
    }
    __builtin_prefetch(block->next_free);  // Or the next taker would wait for memory with the lock held.
    return block;
  }

  /// It takes no lock, as all threads give blocks back at once while they publish.
  void give_back(Block* block) {
    block->next_free = free_.load(std::memory_order_relaxed);
    while (!free_.compare_exchange_weak(block->next_free, block, std::memory_order_release)) {
    }
  }

 private:
  /// Doubles the shelf while it is small, then adds a few huge pages at a time.
  void grow() {
    std::size_t size = std::max(block_size_, std::min(blocks_.size() * block_size_, 2 * huge_page));
    if (size >= huge_page / 2) size = round_up(size, huge_page);
    std::byte* slab = slabs_.emplace_back(make_slab(size)).get();
    for (std::size_t i = size / block_size_; i-- > 0;) {  // Backwards, so that they are taken in address order.
      Block& block = blocks_.emplace_back();
      block.bytes = slab + i * block_size_;
      block.shelf = this;
      give_back(&block);
    }
  }

  std::size_t block_size_;
  std::atomic<std::uint64_t>& versions_;
  std::mutex mutex_;
  std::atomic<Block*> free_{nullptr};
  std::deque<Block> blocks_;
  std::vector<Slab> slabs_;
};

void Block::touch() {
  // Each block reserves a run of versions, which keeps the workers off the counter.
  constexpr std::uint64_t run = 1 << 16;
  if (version % run == 0) version = shelf->reserve_versions(run);
  ++version;
}

void retire(Block* block) { block->shelf->give_back(block); }

BlockRef take_block(Shelf& shelf) {
  BlockRef block(shelf.take());
  block->touch();
  return block;
}

struct BlockPool::Shelves {
  std::mutex mutex;
  std::map<std::size_t, Shelf> by_size;
  // A shared library may have a copy of this file's counter. The pool keeps to that of the module which made it.
  std::atomic<std::uint64_t>& versions = versions_reserved;
};

BlockPool::BlockPool() : shelves_(std::make_unique<Shelves>()) {}
BlockPool::~BlockPool() = default;

Shelf& BlockPool::shelf(std::size_t bytes) {
  const std::size_t size = round_up(std::max<std::size_t>(bytes, 1), block_alignment);
  const std::scoped_lock lock(shelves_->mutex);
  return shelves_->by_size.try_emplace(size, size, shelves_->versions).first->second;
}

}  // namespace tw::detail
