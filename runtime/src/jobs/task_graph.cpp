#include <fmt/format.h>
#include <algorithm>
#include <numeric>
#include <queue>
#include <vector>

#include <tickwork/runtime/detail/float_mode.hpp>
#include <tickwork/runtime/detail/scoped_value.hpp>
#include <tickwork/runtime/detail/zone.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/task_graph.hpp>

#include "jobs/critical_path.hpp"
#include "jobs/first_error.hpp"
#include "jobs/team.hpp"

namespace tw {
namespace {

/// `text` as a DOT string that Graphviz draws letter for letter.
std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '\n') quoted += '\\';
    quoted += letter == '\n' ? 'n' : letter;
    if (letter == '&') quoted += "amp;";
  }
  return quoted + '"';
}

}  // namespace

struct TaskGraph::State {
  struct Node {
    const char* name;
    std::function<const char*()> work;
    const char* ran_as = nullptr;  // The zone name that `work` returned in the last timed run.
    std::vector<Task> successors{};
    std::vector<std::string> reasons{};  // One for each successor.
  };

  std::vector<Node> nodes;
  std::vector<std::vector<Task>> predecessors;
  std::vector<Duration> costs;
  std::vector<Task> serial_order;  // Empty until the next run needs it.
  std::shared_ptr<detail::Team> team;
  std::unique_ptr<detail::FlowGraph> flow;
  Duration cost = Duration::max();  // The total of all tasks in the last run. The first run is assumed to be long.

  void invalidate_schedule() {
    flow.reset();
    serial_order.clear();
  }

  /// The names along a path from `start` to `goal`, or nothing if there is none.
  std::string path(Task start, Task goal) const {
    if (start != goal && nodes[start].successors.empty()) return {};
    std::vector<std::optional<Task>> next(nodes.size());
    next[goal] = goal;
    for (std::vector<Task> open{goal}; !open.empty();) {
      const Task task = open.back();
      open.pop_back();
      for (const Task earlier : predecessors[task]) {
        if (next[earlier]) continue;
        next[earlier] = task;
        open.push_back(earlier);
      }
    }
    if (!next[start]) return {};
    std::string names;
    for (Task task = start; task != goal; task = next[task].value_or(goal))
      names += fmt::format("'{}' -> ", nodes[task].name);
    return fmt::format("{}'{}'", names, nodes[goal].name);
  }

  /// Orders the tasks so that each follows its predecessors and, where that leaves a choice, the order of adding.
  void sort() {
    std::vector<std::size_t> waiting(nodes.size());
    std::priority_queue<Task, std::vector<Task>, std::greater<>> ready;
    for (Task task = 0; task < nodes.size(); ++task) {
      waiting[task] = predecessors[task].size();
      if (waiting[task] == 0) ready.push(task);
    }
    while (!ready.empty()) {
      serial_order.push_back(ready.top());
      ready.pop();
      for (const Task later : nodes[serial_order.back()].successors) {
        if (--waiting[later] == 0) ready.push(later);
      }
    }
  }

  void run_timed(Task task) {
    const Duration start = detail::cost_clock();
    nodes[task].ran_as = nodes[task].work();
    costs[task] = detail::cost_clock() - start;
  }

  /// Runs the tasks on the calling thread. If the team has no other thread (`alone`), the cost is not measured.
  void run_inline(detail::ThreadState& caller, bool profiled, bool alone) {
    const detail::StandardFloatMode standard;
    const detail::ScopedValue tiny(caller.expects_tiny_loops, true);
    const Duration start = alone ? Duration{} : detail::cost_clock();
    for (const Task task : serial_order) profiled ? run_timed(task) : void(nodes[task].work());
    cost = alone ? Duration::max() : detail::cost_clock() - start;
  }

  void run_on(const std::shared_ptr<detail::Team>& threads) {
    if (team != threads) {
      flow.reset();
      team = threads;
    }
    if (!flow) flow = std::make_unique<detail::FlowGraph>(team->arena(), predecessors);

    detail::FirstError error;
    const detail::Zone waiting("wait for workers", detail::ZoneKind::wait);
    flow->run([&](Task task) {
      if (error.failed()) return;
      error.capture([&] {
        int& depth = team->join().depth;
        const detail::ScopedValue in_task(depth, depth + 1);
        run_timed(task);
      });
    });
    error.rethrow();
    cost = std::reduce(costs.begin(), costs.end());
  }

  void note_critical_path() const {
    std::vector<Task> tasks = detail::critical_path(serial_order, predecessors, costs);
    std::erase_if(tasks, [this](Task task) { return nodes[task].ran_as == nullptr; });
    auto following = static_cast<int>(tasks.size());
    for (const Task task : tasks)
      detail::Zone::note(nodes[task].ran_as, detail::ZoneKind::path, costs[task], --following);
  }
};

TaskGraph::TaskGraph() : state_(std::make_unique<State>()) {}
TaskGraph::TaskGraph(TaskGraph&&) noexcept = default;
TaskGraph& TaskGraph::operator=(TaskGraph&&) noexcept = default;
TaskGraph::~TaskGraph() = default;

TaskGraph::Task TaskGraph::add(std::string_view name, std::function<void()> work) {
  if (!work) throw Error(fmt::format("task '{}' has no work: give it a function to call", name));
  return detail::add_self_profiled(*this, name, [zone_name = detail::intern_name(name), work = std::move(work)] {
    const detail::Zone zone(zone_name);
    work();
    return zone_name;
  });
}

std::size_t detail::add_self_profiled(TaskGraph& graph, std::string_view name, std::function<const char*()> work) {
  TaskGraph::State& state = *graph.state_;
  state.invalidate_schedule();
  state.nodes.push_back({intern_name(name), std::move(work)});
  state.costs.emplace_back();
  state.predecessors.emplace_back();
  return state.nodes.size() - 1;
}

void TaskGraph::order(Task first, Task second, std::string reason) {
  if (std::max(first, second) >= state_->nodes.size()) {
    throw Error(fmt::format("this graph has no task {}: use what `add` returned", std::max(first, second)));
  }
  if (const std::string cycle = state_->path(second, first); !cycle.empty()) {
    throw Error(
        fmt::format("the order {} -> '{}' is a cycle: drop one of its links", cycle, state_->nodes[second].name));
  }
  State::Node& node = state_->nodes[first];
  if (std::ranges::find(node.successors, second) != node.successors.end()) return;
  state_->invalidate_schedule();
  node.successors.push_back(second);
  node.reasons.push_back(std::move(reason));
  state_->predecessors[second].push_back(first);
}

void TaskGraph::run(Jobs& jobs) {
  if (state_->serial_order.empty()) state_->sort();
  const bool profiled = detail::recording_zones();
  detail::ThreadState& caller = jobs.team_->join();
  // A thread that waits for a flow graph takes up any task, which must not happen in the middle of another.
  if (jobs.threads() == 1 || state_->cost < jobs.inline_below_ || caller.depth > 0) {
    state_->run_inline(caller, profiled, jobs.threads() == 1);
  } else {
    state_->run_on(jobs.team_);
  }
  if (profiled) state_->note_critical_path();
}

std::string TaskGraph::to_dot() const {
  std::string dot = "digraph tasks {\n  node [shape=box];\n";
  for (Task task = 0; task < state_->nodes.size(); ++task) {
    const State::Node& node = state_->nodes[task];
    dot += fmt::format("  t{} [label={}];\n", task, dot_string(node.name));
    for (std::size_t edge = 0; edge < node.successors.size(); ++edge) {
      dot += fmt::format("  t{} -> t{} [label={}];\n", task, node.successors[edge], dot_string(node.reasons[edge]));
    }
  }
  return dot + "}\n";
}

}  // namespace tw
