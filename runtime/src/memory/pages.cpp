#include <sys/mman.h>
#include <unistd.h>

#include <tickwork/runtime/detail/pages.hpp>

namespace tw::detail {

// Both calls of madvise are only advice, so a refusal changes nothing.

Pages allocate_pages(std::size_t bytes) {
  const bool huge = bytes >= huge_page;
  const std::align_val_t alignment{huge ? huge_page : cache_line};
  Pages pages(static_cast<std::byte*>(::operator new(bytes, alignment)), FreePages{alignment});
#ifdef MADV_HUGEPAGE
  if (huge) madvise(pages.get(), bytes, MADV_HUGEPAGE);
#endif
  return pages;
}

void release_pages(std::span<std::byte> bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* first = bytes.data();
  std::size_t size = bytes.size();
  if (std::align(page, page, first, size)) madvise(first, size / page * page, MADV_DONTNEED);
}

}  // namespace tw::detail
