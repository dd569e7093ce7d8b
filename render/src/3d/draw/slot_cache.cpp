#include "3d/draw/slot_cache.hpp"

#include <algorithm>
#include <bit>

namespace tw::detail {

SlotCache::Found SlotCache::find(std::uint64_t version, std::size_t rows) {
  if (const std::uint32_t slot = bucket_of(version, rows); slot != 0) {
    slots_[slot].wanted = true;
    return {slot, false};
  }
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
    free_.reserve(slots_.capacity());
    if (2 * slots_.size() > index_.size()) rebuild_index();
  }
  const std::uint32_t slot = free_.back();
  free_.pop_back();
  slots_[slot] = {version, rows, version != 0};
  if (version != 0) bucket_of(version, rows) = slot;
  return {slot, true};
}

void SlotCache::end_frame() {
  free_.clear();
  for (std::size_t slot = slots_.size() - 1; slot > 0; --slot) {
    if (!slots_[slot].wanted) {
      slots_[slot].version = 0;
      free_.push_back(static_cast<std::uint32_t>(slot));
    }
    slots_[slot].wanted = false;
  }
  rebuild_index();
}

std::uint32_t& SlotCache::bucket_of(std::uint64_t version, std::size_t rows) {
  constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
  for (std::size_t probe = (version * golden_ratio) >> 32;; ++probe) {
    std::uint32_t& slot = index_[probe & (index_.size() - 1)];
    if (slot == 0 || (slots_[slot].version == version && slots_[slot].rows == rows)) return slot;
  }
}

void SlotCache::rebuild_index() {
  index_.assign(std::max(index_.size(), std::bit_ceil(2 * slots_.size())), 0);
  for (std::uint32_t slot = 1; slot < slots_.size(); ++slot) {
    if (slots_[slot].version != 0) bucket_of(slots_[slot].version, slots_[slot].rows) = slot;
  }
}

}  // namespace tw::detail
