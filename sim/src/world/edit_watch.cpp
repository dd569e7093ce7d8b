#include "world/edit_watch.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "world/padding.hpp"

namespace tw::detail {
namespace {

std::span<const std::byte> bytes_in_memory(const Resource& plain) {
  return {static_cast<const std::byte*>(plain.object.get()), plain.type->size};
}

bool has_changed(const Resource& resource, const Bytes& copy) {
  if (!resource.is_saved()) return false;
  if (resource.save) return resource.to_bytes() != copy;
  if (copy.empty() || std::memcmp(copy.data(), resource.object.get(), copy.size()) == 0) return false;
  Bytes scratch;
  return !std::ranges::equal(without_padding(resource.type, copy, scratch), resource.to_bytes());
}

}  // namespace

void EditWatch::reset() {
  entities_changed_ = false;
  copies_.resize(resources_.all().size());
  auto copy = copies_.begin();
  for (const Resource& resource : resources_.all()) {
    if (resource.is_saved() && resource.save) {
      *copy = resource.to_bytes();
    } else if (resource.is_saved()) {
      copy->assign(bytes_in_memory(resource).begin(), bytes_in_memory(resource).end());
    }
    ++copy;
  }
}

bool EditWatch::anything_changed() const {
  return entities_changed_ || !std::ranges::equal(resources_.all(), copies_, std::not_fn(has_changed));
}

}  // namespace tw::detail
