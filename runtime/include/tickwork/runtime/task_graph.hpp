// Tasks with an order among them, built once and run many times:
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

/// One thread at a time may use a graph, and its own tasks may not.
class TaskGraph {
 public:
  /// A task's number, counted from 0 in the order of adding.
  using Task = std::size_t;

  TaskGraph();
  TaskGraph(TaskGraph&&) noexcept;
  TaskGraph& operator=(TaskGraph&&) noexcept;
  ~TaskGraph();

  /// The profiler shows it as a zone of that name.
  Task add(std::string_view name, std::function<void()> work);

  /// Makes `second` wait for `first`. Throws, with the names around it, if that would close a cycle.
  /// `reason` labels the edge in `to_dot`.
  void order(Task first, Task second, std::string reason = {});

  /// Runs each task once, side by side where no order forbids it. The first exception keeps the tasks that have not
  /// begun from running and reaches the caller; the graph can then be run again. Inside a job of the same team the
  /// tasks run one at a time, and only their loops are spread.
  void run(Jobs& jobs);

  /// The graph in Graphviz's language.
  std::string to_dot() const;

 private:
  friend Task detail::add_self_profiled(TaskGraph& graph, std::string_view name, std::function<const char*()> work);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tw
