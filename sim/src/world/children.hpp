#pragma once

#include <tickwork/runtime/entity.hpp>

#include "world/zeroed_array.hpp"

namespace tw::detail {

/// The children of each entity, as linked lists in an array by entity index. It follows from the `Parent` components,
/// and is no part of the state. A world with no parents pays nothing for it.
class Children {
 public:
  /// The stand-in parent of entities whose real parent is dead.
  static constexpr std::uint32_t dead_parent = UINT32_MAX;

  bool empty() const { return count_ == 0; }

  /// The child must have no parent.
  void link(std::uint32_t child, std::uint32_t parent);

  /// Does nothing if the child has no parent.
  void unlink(std::uint32_t child);

  /// For an entity that dies: it leaves its parent, and its children go to `dead_parent`.
  void remove(std::uint32_t index);

  /// Calls `visit(child)` for each child. `visit` may unlink that child.
  void for_each(std::uint32_t parent, const auto& visit) const {
    for (std::uint32_t next = node_of(parent) < nodes_.size() ? nodes_[node_of(parent)].first_child : 0; next != 0;) {
      const std::uint32_t node = std::exchange(next, nodes_[next].next);
      visit(node - first_entity_node);
    }
  }

  void release_unused() const { nodes_.release_zeros(); }

 private:
  /// Links are numbers of nodes. Node 0 is none, and node 1 is `dead_parent`, whose number wraps round to it.
  struct Node {
    std::uint32_t parent = 0;
    std::uint32_t first_child = 0;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
  };

  static constexpr std::uint32_t first_entity_node = 2;
  static constexpr std::uint32_t node_of(std::uint32_t index) { return index + first_entity_node; }

  ZeroedArray<Node> nodes_;
  std::size_t count_ = 0;
};

}  // namespace tw::detail
