#include "world/free_id_hasher.hpp"

#include <ranges>
#include <utility>

namespace tw::detail {

std::uint64_t FreeIdHasher::hash(const FreeIds& ids, std::uint64_t seed) {
  if (std::exchange(seed_, seed) != seed) checkpoints_.clear();
  std::vector<std::shared_ptr<const FreeIds::Page>> unseen;
  for (auto page = ids.top_page(); page; page = page->below) {
    if (page->depth < checkpoints_.size() && checkpoints_[page->depth].page == page) break;
    unseen.push_back(page);
  }
  checkpoints_.resize(ids.page_count() - unseen.size());
  for (const auto& page : std::views::reverse(unseen)) checkpoints_.push_back({page, extended(page->ids)});
  return XXH3_64bits_digest(extended(ids.top()).get());
}

FreeIdHasher::HashState FreeIdHasher::extended(std::span<const Entity> ids) {
  HashState state(XXH3_createState());
  if (!state) throw std::bad_alloc();
  if (checkpoints_.empty()) {
    XXH3_64bits_reset_withSeed(state.get(), seed_);
  } else {
    XXH3_copyState(state.get(), checkpoints_.back().state.get());
  }
  XXH3_64bits_update(state.get(), ids.data(), ids.size_bytes());
  ids_read_ += ids.size();
  return state;
}

}  // namespace tw::detail
