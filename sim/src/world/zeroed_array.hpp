#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include <tickwork/runtime/detail/pages.hpp>

namespace tw::detail {

/// An array by entity index, in which a value of all zeros means "none". It never shrinks, as the highest index may
/// live longest, but the memory of stretches that hold nothing can go back to the system.
template <class T>
class ZeroedArray {
 public:
  T* data() const { return reinterpret_cast<T*>(pages_.get()); }
  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return data()[index]; }

  /// `reserve` and `cover` may move the elements.
  void reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    const std::size_t room = std::bit_ceil(std::max<std::size_t>(capacity, 64));
    const Pages old = std::exchange(pages_, allocate_pages(room * sizeof(T)));
    std::copy_n(old.get(), size_ * sizeof(T), pages_.get());
    capacity_ = room;
  }

  /// Makes it at least this long.
  void cover(std::size_t size) {
    if (size <= size_) return;
    reserve(size);
    const std::size_t old_size = std::exchange(size_, std::min(capacity_, std::max(size, size_ + 1024)));
    std::fill(data() + old_size, data() + size_, T{});
  }

  /// Returns the pages that hold only zeros to the system. It reads the whole array.
  void release_zeros() const {
    constexpr std::size_t step = 4096;
    static constexpr std::array<std::byte, step> zeros{};
    const std::span bytes(pages_.get(), size_ * sizeof(T));
    for (std::size_t begin = 0, end = 0; begin < bytes.size(); begin = end += step) {
      while (end + step <= bytes.size() && std::memcmp(&bytes[end], zeros.data(), step) == 0) end += step;
      release_pages(bytes.subspan(begin, end - begin));
    }
  }

 private:
  Pages pages_{nullptr, {}};
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace tw::detail
