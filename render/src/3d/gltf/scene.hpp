#pragma once

#include <tickwork/render/model.hpp>

#include "3d/gltf/document.hpp"

namespace tw::detail::gltf {

/// The file's default scene, with each primitive as a part whose vertices are in the model's space. Throws with the
/// cause.
Model read_scene(Document& document);

}  // namespace tw::detail::gltf
