#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>

#include <tickwork/runtime/detail/block.hpp>
#include <tickwork/runtime/detail/compiler.hpp>

namespace tw::detail {

/// A vector of plain values in a pooled block, for data that a tick collects and then consumes. It holds no memory
/// while it is empty, so one enormous tick leaves nothing behind, and yet a steady tick allocates nothing.
template <class T>
class PooledVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit PooledVector(BlockPool& pool) : pool_(&pool) {}
  PooledVector(PooledVector&& other) noexcept : pool_(other.pool_) { *this = std::move(other); }
  PooledVector& operator=(PooledVector&& other) noexcept {
    pool_ = other.pool_;
    block_ = std::move(other.block_);
    begin_ = std::exchange(other.begin_, nullptr);
    end_ = std::exchange(other.end_, nullptr);
    limit_ = std::exchange(other.limit_, nullptr);
    return *this;
  }

  T* begin() const { return begin_; }
  T* end() const { return end_; }
  T& operator[](std::size_t index) const { return begin_[index]; }
  T& back() const { return end_[-1]; }
  std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  bool empty() const { return begin_ == end_; }

  /// Adds `count` values that are left for the caller to write, and returns the first.
  T* extend(std::size_t count) {
    if (count > static_cast<std::size_t>(limit_ - end_)) [[unlikely]]
      grow(size() + count);
    return (end_ += count) - count;
  }

  void push_back(T value) { *extend(1) = value; }
  void pop_back() { --end_; }
  void clear() { *this = PooledVector(*pool_); }

 private:
  /// Grows by powers of four, so that a pool keeps blocks of few sizes.
  TICKWORK_NOINLINE void grow(std::size_t count) {
    std::size_t bytes = 1024;
    while (bytes < count * sizeof(T)) bytes *= 4;
    BlockRef larger = pool_->take(bytes);
    auto* first = reinterpret_cast<T*>(larger->bytes);
    end_ = std::copy(begin_, end_, first);
    begin_ = first;
    const std::size_t capacity = bytes / sizeof(T);
    limit_ = first + capacity;
    block_ = std::move(larger);
  }

  BlockPool* pool_;
  BlockRef block_;
  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

}  // namespace tw::detail
