#pragma once

#include <tiny_gltf.h>

#include <tickwork/render/model.hpp>

namespace tw::detail {

/// The triangles of the file's default scene, with the nodes' transforms applied and the textures that they use
/// decoded. The file's images must hold their encoded bytes. Throws with the cause.
Model flatten_scene(const tinygltf::Model& file);

}  // namespace tw::detail
