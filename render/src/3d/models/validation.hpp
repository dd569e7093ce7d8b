// Each function throws with the cause if something is malformed or past its limits.
#pragma once

#include <tickwork/render/model.hpp>

namespace tw::detail {

void validate(const Model& model);

/// Validates only the model's nodes, joints, weights and clips.
void validate_rig(const Model& model);

/// Validates one channel of a model that has `nodes` nodes.
void validate_channel(const ClipChannel& channel, std::size_t nodes);

}  // namespace tw::detail
