#include "world/resources.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <tickwork/runtime/error.hpp>

#include "world/padding.hpp"

namespace tw::detail {

Bytes Resource::to_bytes() const {
  if (save) return save(object.get());
  auto* first = static_cast<std::byte*>(object.get());
  Bytes scratch;
  const std::span<const std::byte> bytes = without_padding(type, {first, type->size}, scratch);
  return {bytes.begin(), bytes.end()};
}

void Resource::assign(std::span<const std::byte> bytes) const {
  if (load) {
    load(object.get(), bytes);
  } else {
    std::ranges::copy(bytes, static_cast<std::byte*>(object.get()));
  }
}

void* Resources::add(Resource resource) {
  const std::string& name = types_.name_of(resource.type);
  if (find(resource.type)) {
    throw Error(fmt::format("the world already has a resource {}: change it through `resource`", name));
  }
  const auto place = std::ranges::partition_point(
      resources_, [&](const Resource& other) { return types_.name_of(other.type) < name; });
  return resources_.insert(place, std::move(resource))->object.get();
}

const Resource* Resources::find(TypeId type) const {
  const auto found = std::ranges::find(resources_, type, &Resource::type);
  return found == resources_.end() ? nullptr : &*found;
}

}  // namespace tw::detail
