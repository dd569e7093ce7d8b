#include "world/resources.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

bool Resource::is_saved() const {
  if (rebuilt_each_tick) return false;
  if (save || type->clear_padding) return true;
  if (!type->lifecycle || type->alignment > max_plain_alignment) return false;
  const TypeTraits& traits = type->description().traits;
  return traits.declared || (traits.has_lists && !traits.has_standard_lists);
}

void Resource::copy_to(Values& copy) const {
  const TypeId copied = save ? type_id<std::byte> : type;
  copy.clear();
  if (copy.type() != copied) copy = Values(copied);
  if (save) {
    const Bytes bytes = save(object.get());
    copy.append(bytes.data(), bytes.size());
  } else {
    copy.append(object.get(), 1);
  }
}

void Resource::assign(const Values& copy) const {
  if (load) {
    load(object.get(), {copy.data(), copy.size()});
  } else {
    assign_value(type, object.get(), copy.data());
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
