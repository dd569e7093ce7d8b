#pragma once

#include "programs/job_board.hpp"
#include "programs/model_engine.hpp"
#include "programs/program.hpp"

namespace tw::test {

/// These give Tickwork and the model the same systems.
void add_systems(Simulation& sim, const std::vector<SystemPlan>& plans, JobBoard& board);
void add_systems(model::Engine& engine, const std::vector<SystemPlan>& plans, JobBoard& board);

}  // namespace tw::test
