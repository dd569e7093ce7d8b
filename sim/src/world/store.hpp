#pragma once

#include <memory>
#include <unordered_map>

#include "world/access_guard.hpp"
#include "world/edit_watch.hpp"
#include "world/entities.hpp"
#include "world/resources.hpp"
#include "world/selection.hpp"

namespace tw::detail {

/// The parts behind a `World`.
struct Store {
  std::shared_ptr<BlockPool> pool = std::make_shared<BlockPool>();  ///< First, so that it outlives the tables.
  TypeRegistry types;
  Entities entities{types, *pool};
  Resources resources{types};
  AccessGuard guard;
  EditWatch edits{resources};
  std::unordered_map<const Term*, Selection> selections;  ///< Those of `World::each`, by their static terms.
};

}  // namespace tw::detail
