// The nodes of a glTF file, and the clips that move them.
#pragma once

#include <tickwork/render/model.hpp>

#include "3d/gltf/document.hpp"

namespace tw::detail::gltf {

/// A node's matrix, relative to its parent. With `unsquashed`, a scale of zero counts as 1, as in `bind_matrices`.
glm::dmat4 matrix_of(const Json& node, bool unsquashed);

/// All the file's nodes, at the same indices. Throws with the cause.
std::vector<ModelNode> read_nodes(const Document& document);

/// Reads the clips, and gives each a unique name. A clip that cannot be read is left out with a warning, so that the
/// model still shows.
std::vector<ModelClip> read_clips(Document& document);

}  // namespace tw::detail::gltf
