#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include <tickwork/runtime/detail/ref.hpp>

namespace tw {

/// The maximum number of elements in a `List`, and of bytes in a `String`.
inline constexpr std::size_t max_list_size = std::size_t{1} << 31;

namespace detail {

/// The storage that copies of a list share. The elements follow this header in the same allocation, and all `capacity`
/// of them are constructed.
struct ListBuffer : RefCount {
  std::uint32_t capacity = 0;
  void (*free)(ListBuffer*) = nullptr;

  static constexpr std::size_t head_size(std::size_t alignment) { return std::max(sizeof(ListBuffer), alignment); }
  void* elements(std::size_t alignment) { return reinterpret_cast<std::byte*>(this) + head_size(alignment); }

  template <class T>
  static Ref<ListBuffer> make(std::size_t capacity) {
    struct alignas(head_size(alignof(T))) Unit {};
    const std::size_t units = 1 + (capacity * sizeof(T) + sizeof(Unit) - 1) / sizeof(Unit);
    auto memory = std::make_unique_for_overwrite<Unit[]>(units);  // NOLINT(modernize-avoid-c-arrays)
    std::uninitialized_default_construct_n(reinterpret_cast<T*>(memory.get() + 1), capacity);

    auto* buffer = new (memory.release()) ListBuffer;
    buffer->capacity = static_cast<std::uint32_t>(capacity);
    buffer->free = [](ListBuffer* dead) {
      std::destroy_n(static_cast<T*>(dead->elements(alignof(T))), dead->capacity);
      delete[] reinterpret_cast<Unit*>(dead);
    };
    return Ref<ListBuffer>::first(buffer);
  }
};

inline void retire(ListBuffer* buffer) { buffer->free(buffer); }

/// The capacity to allocate when a list of `size` elements needs room for `wanted`. Throws past `max_list_size`.
std::size_t list_capacity(std::size_t size, std::size_t wanted);

[[noreturn]] void throw_list_index(std::size_t index, std::size_t size);

/// Gives the description code access to the private members of `List` and `String`.
struct ListAccess {
  static const ListBuffer* buffer(const auto& list) { return list.buffer_.get(); }
  static auto& chars(auto& text) { return text.chars_; }
};

}  // namespace detail
}  // namespace tw
