#include "programs/model_parameters.hpp"
#include "programs/setup.hpp"
#include "programs/systems.hpp"

namespace tw::test {

void add_systems(model::Engine& engine, const std::vector<SystemPlan>& plans, JobBoard& board) {
  SystemMaker<model::Api>(engine, board).add_all(plans);
}

}  // namespace tw::test
