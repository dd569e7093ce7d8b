#include "skirmish/rules/pathfinding.hpp"

#include <queue>

namespace skirmish {
namespace {

/// How many columns a detour may stray past either end. It keeps a short search cheap on a wide field.
constexpr int widest_detour = 12;
constexpr int nodes_per_waypoint = 3;
constexpr std::array<glm::ivec2, 8> steps{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

struct Visit {
  float time = std::numeric_limits<float>::infinity();
  glm::ivec2 previous{0, 0};
  bool closed = false;
};

}  // namespace

tw::List<glm::vec2> find_path(const Terrain& terrain, glm::vec2 from, glm::vec2 to) {
  // It searches backwards, so that following `previous` from the start gives the waypoints in order.
  const glm::ivec2 start = terrain.node_at(from);
  const glm::ivec2 goal = terrain.node_at(to);
  const int left = std::max(std::min(start.x, goal.x) - widest_detour, 0);
  const int right = std::min(std::max(start.x, goal.x) + widest_detour + 1, terrain.columns());
  std::vector<Visit> visits(static_cast<std::size_t>(right - left) * Terrain::rows);
  const auto visit = [&](glm::ivec2 node) -> Visit& { return visits[(node.x - left) * Terrain::rows + node.y]; };

  // Estimates that tie are ordered by their nodes, so every standard library gives the same path.
  using Estimate = std::tuple<float, int, int>;
  std::priority_queue<Estimate, std::vector<Estimate>, std::greater<>> open;
  visit(goal).time = 0;
  open.emplace(0, goal.x, goal.y);
  while (!open.empty() && !visit(start).closed) {
    const glm::ivec2 node(std::get<1>(open.top()), std::get<2>(open.top()));
    open.pop();
    if (std::exchange(visit(node).closed, true)) continue;
    for (const glm::ivec2 step : steps) {
      const glm::ivec2 next = node + step;
      if (next.x < left || next.x >= right || next.y < 0 || next.y >= Terrain::rows || visit(next).closed) continue;
      const float time = visit(node).time + glm::length(glm::vec2(step)) / terrain.point(next).pace;
      if (!(time < visit(next).time)) continue;
      visit(next) = {time, node};
      open.emplace(time + glm::length(glm::vec2(next - start)), next.x, next.y);
    }
  }

  tw::List<glm::vec2> path;
  int passed = 0;
  for (glm::ivec2 node = start; node != goal && visit(node).closed; node = visit(node).previous) {
    if (++passed % nodes_per_waypoint == 0) path.push_back(Terrain::place_of(node));
  }
  path.push_back(to);
  return path;
}

}  // namespace skirmish
