// Compares what Tickwork holds with what the model does. Each function throws at the first difference.
#pragma once

#include <string_view>

#include "programs/model_engine.hpp"

namespace tw::test {

void require(bool holds, std::string_view what);

/// The time, and every entity in its order.
void compare(Simulation& sim, model::State& state);

/// The published components of every entity, and where each blend starts.
void compare(const Snapshot& snapshot, model::State& state);

}  // namespace tw::test
