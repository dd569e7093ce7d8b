#pragma once

#include <tickwork/render.hpp>

#include "stress/options.hpp"

namespace stress {

/// What the objects look like: the file of `--model`, or else the crowd's own figure. It prints what the file has that
/// is not drawn, and throws if the model lacks the clip of `--animation`.
std::optional<tw::Model> find_model(const Options& options);

/// Gives the viewer that model, and any others that the scene names.
void add_models(tw::Viewer& viewer, const Options& options, const tw::Model& model);

}  // namespace stress
