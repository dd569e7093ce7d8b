#include "world/children.hpp"

namespace tw::detail {

void Children::link(std::uint32_t child, std::uint32_t parent) {
  const std::uint32_t node = node_of(child);
  nodes_.cover(std::max(node, node_of(parent)) + 1);
  const std::uint32_t next = std::exchange(nodes_[node_of(parent)].first_child, node);
  nodes_[node] = {node_of(parent), nodes_[node].first_child, 0, next};
  if (next != 0) nodes_[next].previous = node;
  ++count_;
}

void Children::unlink(std::uint32_t child) {
  if (node_of(child) >= nodes_.size()) return;
  Node& node = nodes_[node_of(child)];
  if (node.parent == 0) return;
  (node.previous == 0 ? nodes_[node.parent].first_child : nodes_[node.previous].next) = node.next;
  if (node.next != 0) nodes_[node.next].previous = node.previous;
  node = {.first_child = node.first_child};
  --count_;
}

void Children::remove(std::uint32_t index) {
  unlink(index);
  for_each(index, [this](std::uint32_t child) {
    unlink(child);
    link(child, dead_parent);
  });
}

}  // namespace tw::detail
