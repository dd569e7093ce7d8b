#pragma once

#include <string>

#include <tickwork/runtime/entity.hpp>

namespace tw::detail {

/// An id as "index:generation". Unlike `to_string`, it also shows the numbers of a null id.
inline std::string id_text(Entity entity) {
  return std::to_string(entity.index) + ':' + std::to_string(entity.generation);
}

}  // namespace tw::detail
