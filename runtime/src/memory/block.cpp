#include <algorithm>
#include <bit>
#include <cstring>

#include "memory/size_class.hpp"

namespace tw::detail {
namespace {

/// Versions are unique in the process, so that a display may cache by them whichever simulation it is shown.
std::atomic<std::uint64_t> versions_reserved{0};

/// Sizes are whole cache lines, with 2^class_bits size classes to each doubling, so a block wastes at most a ninth of
/// itself.
constexpr int class_bits = 3;

struct ClassOf {
  std::size_t index;
  std::size_t block_size;
};

constexpr ClassOf class_of(std::size_t bytes) {
  const std::size_t lines = (std::max<std::size_t>(bytes, 1) - 1) / cache_line;  // Less one.
  const int shift = std::max(static_cast<int>(std::bit_width(lines)) - class_bits - 1, 0);
  return {(static_cast<std::size_t>(shift) << class_bits) + (lines >> shift),
          (((lines >> shift) + 1) << shift) * cache_line};
}

}  // namespace

void Block::reserve_versions() { version = size_class->reserve_versions(version_run); }

void retire(Block* block) {
  if (block->lifecycle) std::exchange(block->lifecycle, nullptr)->destroy(block->bytes, block->constructed);
  block->size_class->give_back(block);
}

struct BlockPool::SizeClasses {
  SizeClass& add(ClassOf wanted) {
    const std::scoped_lock lock(mutex);
    if (SizeClass* made_meanwhile = by_index[wanted.index].load(std::memory_order_relaxed)) return *made_meanwhile;
    SizeClass& made = all.emplace_back(wanted.block_size, versions);
    by_index[wanted.index].store(&made, std::memory_order_release);  // Pairs with the acquire in `take`.
    return made;
  }

  std::array<std::atomic<SizeClass*>, class_of(SIZE_MAX).index + 1> by_index{};
  std::mutex mutex;
  std::deque<SizeClass> all;
  // A shared library may have its own copy of this file's counter. A pool always uses the counter of the module that
  // made it.
  std::atomic<std::uint64_t>& versions = versions_reserved;
};

BlockPool::BlockPool() : classes_(std::make_unique<SizeClasses>()) {}
BlockPool::~BlockPool() = default;

BlockRef BlockPool::take(std::size_t bytes) {
  const ClassOf wanted = class_of(bytes);
  SizeClass* known = classes_->by_index[wanted.index].load(std::memory_order_acquire);
  BlockRef block = BlockRef::first((known ? *known : classes_->add(wanted)).take());
  block->touch();
  return block;
}

BlockRef BlockPool::take(TypeId type, std::size_t room, const void* values, std::size_t count) {
  BlockRef block = take(room * type->size);
  if (!type->lifecycle) {
    if (count > 0) std::memcpy(block->bytes, values, count * type->size);
    return block;
  }
  type->lifecycle->construct_copies(block->bytes, values, count);
  block->lifecycle = type->lifecycle;
  block->constructed = count;
  type->lifecycle->construct(block->bytes + count * type->size, room - count);
  block->constructed = room;
  return block;
}

void BlockPool::release_idle() {
  const std::scoped_lock lock(classes_->mutex);
  for (SizeClass& size_class : classes_->all) size_class.release_idle();
}

std::size_t BlockPool::resident_bytes() const {
  const std::scoped_lock lock(classes_->mutex);
  std::size_t bytes = 0;
  for (SizeClass& size_class : classes_->all) bytes += size_class.resident_bytes();
  return bytes;
}

}  // namespace tw::detail
