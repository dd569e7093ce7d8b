// Large allocations, and returning their pages to the system.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>

namespace tw::detail {

inline constexpr std::size_t cache_line = 64;
inline constexpr std::size_t huge_page = std::size_t{2} << 20;

struct FreePages {
  std::align_val_t alignment;
  void operator()(std::byte* pages) const { ::operator delete(pages, alignment); }
};

using Pages = std::unique_ptr<std::byte, FreePages>;

/// Allocates memory with arbitrary contents, aligned to a cache line. A large allocation asks for huge pages, because a
/// big world is streamed through once a tick and would otherwise miss the TLB throughout.
Pages allocate_pages(std::size_t bytes);

/// Gives the whole pages within `bytes` back to the system. They stay usable, and each byte is then what it was or
/// zero.
void release_pages(std::span<std::byte> bytes);

}  // namespace tw::detail
