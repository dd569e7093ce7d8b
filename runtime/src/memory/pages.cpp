#include <tickwork/runtime/detail/pages.hpp>
#include <tickwork/runtime/detail/system.hpp>

namespace tw::detail {

Pages allocate_pages(std::size_t bytes) {
  const bool huge = bytes >= huge_page;
  const std::align_val_t alignment{huge ? huge_page : cache_line};
  Pages pages(static_cast<std::byte*>(::operator new(bytes, alignment)), FreePages{alignment});
  if (huge) os::prefer_huge_pages({pages.get(), bytes});
  return pages;
}

void release_pages(std::span<std::byte> bytes) {
  const std::size_t page = os::page_size();
  void* first = bytes.data();
  std::size_t size = bytes.size();
  if (std::align(page, page, first, size)) os::discard_pages({static_cast<std::byte*>(first), size / page * page});
}

}  // namespace tw::detail
