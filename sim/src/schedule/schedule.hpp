#pragma once

#include <deque>
#include <optional>

#include <tickwork/runtime/task_graph.hpp>

#include "schedule/pass.hpp"
#include "schedule/step_done.hpp"

namespace tw::detail {

/// The systems, and the task graph that their signatures give.
class Schedule {
 public:
  explicit Schedule(Context& context) : context_(context), commands_(context, ids_) {}

  /// A parameter that takes events.
  struct Reader {
    const System* system;
    Invocation::Parameter* parameter;
  };

  void add(SystemDefinition definition);

  /// Derives the graph, unless it is up to date. Throws, with the names involved, if the systems cannot be scheduled.
  void prepare();

  /// Puts a message from outside in the inboxes of its readers.
  void deliver(Message message);

  /// Runs the systems that are due in the context's tick, and applies their commands.
  void run();

  /// Like `run`, but one system at a time and with no fusion. `observe` is called after each system, and again after
  /// its commands.
  void run_observed(const StepObserver& observe);

  /// The system or the commands that an observed run had begun and not finished when it threw.
  std::optional<StepDone> take_unfinished_step() { return std::exchange(unfinished_, std::nullopt); }

  std::string to_dot();

  /// In the order of registration.
  std::deque<System>& systems() { return systems_; }
  std::span<const Reader> readers() const { return readers_; }
  bool has_reader(TypeId event) const;

  /// The systems in the order that settles conflicts. The schedule must be prepared.
  std::vector<const System*> in_order() const;

 private:
  /// For each system, the systems that it is explicitly ordered after.
  using Orders = std::vector<std::vector<std::size_t>>;

  Orders explicit_orders() const;
  void sort(const Orders& orders);
  TaskGraph make_graph(const Orders& orders);
  void check_rebuilt_resources() const;
  void warn_of_mistakes();
  void note_unread(TypeId event);
  void begin_run(const StepObserver* observer);
  const char* run_pass(Pass& pass, std::size_t first_position);
  void end_run();
  void run_commands_before(std::size_t position);

  Context& context_;
  ProvisionalIds ids_;
  CommandRunner commands_;
  std::deque<System> systems_;
  std::vector<Reader> readers_;
  std::vector<std::size_t> order_;  // Indices of systems: the one order that every conflict follows.
  EventBus event_bus_;
  std::deque<Pass> passes_;            // By task.
  std::vector<TypeId> unread_events_;  // The events with no reader that have been checked for a warning.
  std::optional<TaskGraph> graph_;
  const StepObserver* observer_ = nullptr;
  std::optional<StepDone> unfinished_;
  std::size_t commands_run_ = 0;  // The position up to which commands have been applied in this tick.
};

}  // namespace tw::detail
