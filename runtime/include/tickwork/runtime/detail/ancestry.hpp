// The walk from a child up through its parents, for a world and for a snapshot alike. The shaders' counterpart, for the
// joints of a model, is render/shaders/3d/joints.vert.glsl.
#pragma once

#include <cstddef>

#include <tickwork/runtime/pose.hpp>

namespace tw::detail {

/// The pose of `node` in the world, composed from the leaf up. `tree.local(node)` is a pose relative to the parent, and
/// `tree.parent(node)` is an optional node. The walk stops after `tree.size()` steps, which only a cycle can reach.
template <class Tree, class Node>
Pose pose_in_world(const Tree& tree, Node node) {
  Pose pose = tree.local(node);
  for (std::size_t depth = 0; depth <= tree.size(); ++depth) {
    const auto parent = tree.parent(node);
    if (!parent) break;
    node = *parent;
    pose = compose(tree.local(node), pose);
  }
  return pose;
}

}  // namespace tw::detail
