#include "world/edit_watch.hpp"

#include <algorithm>
#include <functional>

#include "values/encoding.hpp"

namespace tw::detail {
namespace {

bool has_changed(const Resource& resource, const Values& copy) {
  if (!resource.is_saved()) return false;
  if (resource.save)
    return !std::ranges::equal(resource.save(resource.object.get()), std::span(copy.data(), copy.size()));
  if (copy.type() != resource.type) return true;
  if (!resource.type->lifecycle && std::memcmp(copy.data(), resource.object.get(), resource.type->size) == 0)
    return false;
  return !are_equal(resource.type->description(), copy.data(), resource.object.get());
}

}  // namespace

void EditWatch::reset() {
  entities_changed_ = false;
  copies_.resize(resources_.all().size());
  auto copy = copies_.begin();
  for (const Resource& resource : resources_.all()) {
    if (resource.is_saved()) resource.copy_to(*copy);
    ++copy;
  }
}

bool EditWatch::anything_changed() const {
  return entities_changed_ || !std::ranges::equal(resources_.all(), copies_, std::not_fn(has_changed));
}

}  // namespace tw::detail
