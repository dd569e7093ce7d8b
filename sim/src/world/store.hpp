#pragma once

#include <memory>
#include <unordered_map>

#include <tickwork/sim/detail/access_guard.hpp>

#include "world/auto_despawn.hpp"
#include "world/edit_watch.hpp"
#include "world/entities.hpp"
#include "world/resources.hpp"
#include "world/selection.hpp"

namespace tw::detail {

/// The parts behind a `World`. The first two lie in the `World` itself, whose inline functions read them.
struct Store {
  Store(AccessGuard& world_guard, Directory& world_directory) : guard(world_guard), directory(world_directory) {}

  AccessGuard& guard;
  Directory& directory;
  std::shared_ptr<BlockPool> pool = std::make_shared<BlockPool>();  ///< Before the tables, so that it outlives them.
  TypeRegistry types;
  Entities entities{types, *pool, directory};
  Lifetimes lifetimes;
  Resources resources{types};
  EditWatch edits{resources};
  std::unordered_map<const Term*, Selection> selections;  ///< The selections of `World::each`, by their static terms.
};

}  // namespace tw::detail
