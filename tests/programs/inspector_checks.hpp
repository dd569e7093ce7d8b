#pragma once

#include "programs/model_timeline.hpp"

namespace tw::test {

/// Asks Tickwork about an entity and a field that the numbers choose, and throws unless the model, which looks at every
/// step of every tick, has the same answers.
void check_inspector(Simulation& sim, model::Timeline& model, std::uint32_t subject, std::uint32_t roll);

}  // namespace tw::test
