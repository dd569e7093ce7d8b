// Turns a model's nodes, joints and clips into the table from which shaders pose it.
#pragma once

#include <glm/vec4.hpp>

#include <tickwork/render/model.hpp>

namespace tw::detail {

/// Only the nodes that some clip moves, and that some vertex follows, are in the table. The transforms of the others
/// are folded into constant matrices. A matrix is three texels, a row each. rig.glsl reads it:
///
///   for each node    the matrix from its parent's space in the file to that in the table; its parent, or -1
///   for each joint   the matrix from the model's space to its node's; that node, or -1
///   for the rest pose and then each clip, for each node, for its position, rotation and scale:
///                    where the keys start, how many there are, the first time and the last
///   for each key     its time, the next key's, and the interpolation; after a channel's keys, their values
struct RigTable {
  std::vector<glm::uvec4> texels;
  int nodes = 0;
  int joints = 0;
};

struct ClipEntry {
  NameHash name;
  std::uint32_t number = 0;  ///< In the table, where 0 is the rest pose.
  float seconds = 0;
};

struct Rig {
  RigTable table;
  std::vector<ClipEntry> clips;  ///< In the order of their hashes.
  float reach = 0;               ///< No clip, and no blend of two, takes a vertex farther from the origin.
  float growth = 1;              ///< No clip or blend scales any part by more.
  bool mirrors = false;          ///< Whether a clip can turn a part inside out.
};

/// Builds the rig of a valid model. It also gives every vertex of `model` weights for the table's joints, with the
/// strongest first and a sum of 1.
Rig build_rig(Model& model);

}  // namespace tw::detail
