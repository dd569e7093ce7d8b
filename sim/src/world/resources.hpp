#pragma once

#include <vector>

#include <tickwork/sim/detail/resource.hpp>

#include "world/type_registry.hpp"

namespace tw::detail {

/// A world's resources. Their objects never move.
class Resources {
 public:
  explicit Resources(TypeRegistry& types) : types_(types) {}

  /// In the order of their names.
  const std::vector<Resource>& all() const { return resources_; }

  /// Returns the object. Throws if there is already a resource of its type.
  void* add(Resource resource);

  /// Null if there is none.
  const Resource* find(TypeId type) const;

 private:
  TypeRegistry& types_;
  std::vector<Resource> resources_;
};

}  // namespace tw::detail
