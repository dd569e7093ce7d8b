#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include <tickwork/runtime/detail/ref.hpp>

namespace tw {

/// The most elements of a `List`, and bytes of a `String`.
inline constexpr std::size_t max_list_size = std::size_t{1} << 31;

namespace detail {

/// The elements that copies of a list share. They follow it in one allocation, and all `capacity` of them are alive.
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

/// How much room to take for `wanted` elements where there were `size`. Throws past `max_list_size`.
std::size_t list_capacity(std::size_t size, std::size_t wanted);

[[noreturn]] void throw_list_index(std::size_t index, std::size_t size);

/// For the description of a list or a text.
struct ListInsides {
  static const ListBuffer* buffer(const auto& list) { return list.buffer_.get(); }
  static auto& letters(auto& text) { return text.letters_; }
};

}  // namespace detail
}  // namespace tw
