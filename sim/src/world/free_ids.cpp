#include "world/free_ids.hpp"

#include <algorithm>
#include <utility>

namespace tw::detail {

/// Releases the pages below in a loop, as a recursion would be as deep as the stack is high.
FreeIds::Page::~Page() {
  thread_local std::shared_ptr<const Page>* next_to_go = nullptr;
  if (next_to_go) {
    *next_to_go = std::move(below);
    return;
  }
  std::shared_ptr<const Page> next = std::move(below);
  next_to_go = &next;
  while (next) std::exchange(next, nullptr).reset();
  next_to_go = nullptr;
}

void FreeIds::seal() {
  if (top_.size() < Page::size) return;
  std::span<const Entity> rest = top_;
  for (; rest.size() >= Page::size; rest = rest.subspan(Page::size)) {
    auto page = std::make_shared<Page>();
    page->depth = page_count();
    page->below = std::move(pages_);
    std::ranges::copy(rest.first(Page::size), page->ids.begin());
    pages_ = std::move(page);
  }
  top_ = std::vector(rest.begin(), rest.end());
}

std::vector<std::span<const Entity>> FreeIds::pieces() const {
  std::vector<std::span<const Entity>> pieces(page_count() + 1, top_);
  for (const Page* page = pages_.get(); page; page = page->below.get()) pieces[page->depth] = page->ids;
  return pieces;
}

std::size_t FreeIds::bytes_apart_from(const FreeIds& other) const {
  std::size_t bytes = top_.size() * sizeof(Entity);
  const Page* theirs = other.pages_.get();
  for (const Page* ours = pages_.get(); ours; ours = ours->below.get()) {
    while (theirs && theirs->depth > ours->depth) theirs = theirs->below.get();
    if (ours == theirs) break;
    bytes += sizeof(Page);
  }
  return bytes;
}

void FreeIds::open_page() {
  top_.assign(pages_->ids.begin(), pages_->ids.end());
  pages_ = pages_->below;
}

}  // namespace tw::detail
