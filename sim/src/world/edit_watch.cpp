#include "world/edit_watch.hpp"

#include <algorithm>

namespace tw::detail {

void EditWatch::note_access(const Resource& resource) {
  if (!watching_ || changed_ || !resource.is_saved()) return;
  if (std::ranges::any_of(accessed_, [&](const auto& entry) { return entry.first.type == resource.type; })) return;
  accessed_.emplace_back(resource, resource.to_bytes());
}

void EditWatch::start() {
  watching_ = true;
  changed_ = false;
  accessed_.clear();
}

bool EditWatch::stop() {
  const auto differs = [](const auto& entry) { return entry.first.to_bytes() != entry.second; };
  return std::exchange(watching_, false) && (changed_ || std::ranges::any_of(accessed_, differs));
}

}  // namespace tw::detail
