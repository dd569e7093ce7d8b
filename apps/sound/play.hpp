// All that a simulation needs to know of sound.
#pragma once

#include <tickwork/runtime.hpp>

namespace sound {

/// The notice that a system sends. `source` and `sample` say which sound it is, even if a rollback moves it a little.
struct Play {
  tw::Entity source;
  std::uint32_t sample = 0;
  glm::vec3 position{0, 0, 0};  ///< In the world.
};

}  // namespace sound
