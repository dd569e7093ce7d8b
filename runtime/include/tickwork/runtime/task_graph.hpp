// A graph of tasks and their dependencies, built once and run many times:
//
//   tw::TaskGraph graph;
//   const auto load = graph.add("load", [&] { ... });
//   const auto draw = graph.add("draw", [&] { jobs.parallel_for(...); });
//   graph.order(load, draw);
//   graph.run(jobs);
#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tickwork/runtime/jobs.hpp>

namespace tw {

class TaskGraph;

namespace detail {
/// As `TaskGraph::add`, for work that opens its own zone and returns that zone's name, or null if it had nothing to do.
std::size_t add_self_profiled(TaskGraph& graph, std::string_view name, std::function<const char*()> work);
}  // namespace detail

/// A set of tasks with dependencies among them. One thread at a time may use a graph, and its own tasks must not use
/// it.
class TaskGraph {
 public:
  /// A task's number, counted from 0 in the order of adding.
  using Task = std::size_t;

  TaskGraph();
  TaskGraph(TaskGraph&&) noexcept;
  TaskGraph& operator=(TaskGraph&&) noexcept;
  ~TaskGraph();

  /// Adds a task. The profiler shows it as a zone called `name`.
  Task add(std::string_view name, std::function<void()> work);

  /// Makes `second` wait for `first`. Throws if that would close a cycle, and names the tasks in the cycle. `reason`
  /// labels the edge in `to_dot`.
  void order(Task first, Task second, std::string reason = {});

  /// Runs each task once, in parallel where the order allows. The first exception cancels the tasks that have not begun
  /// and reaches the caller; the graph can then be run again. When it is called inside a job of the same team, the
  /// tasks run one at a time and only their loops run in parallel.
  void run(Jobs& jobs);

  /// The graph in Graphviz's DOT language.
  std::string to_dot() const;

 private:
  friend Task detail::add_self_profiled(TaskGraph& graph, std::string_view name, std::function<const char*()> work);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tw
