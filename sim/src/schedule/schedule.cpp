#include "schedule/schedule.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

#include "schedule/mistakes.hpp"

namespace tw::detail {

void Schedule::add(SystemDefinition definition) {
  if (std::ranges::count(systems_, definition.name, &System::name) > 0) {
    throw Error(fmt::format("there is already a system '{}': give each a name of its own", definition.name));
  }
  warn_of_fused_arithmetic(definition.routine, context_);
  context_.store.types.add_catalogue(definition.routine.catalogue);
  systems_.emplace_back(std::move(definition), context_);
  graph_.reset();
}

void Schedule::prepare() {
  if (graph_) return;
  subscriptions_ = {};
  for (System& system : systems_) system.connect(subscriptions_);

  const Orders orders = explicit_orders();
  sort(orders);
  check_rebuilt_resources();
  warn_of_mistakes();
  TaskGraph graph;
  for (std::size_t position = 0; position < order_.size(); ++position) {
    graph.add(systems_[order_[position]].name(), [this, position] { run_system(position); });
  }
  add_edges(graph, orders);
  graph_ = std::move(graph);
}

void Schedule::deliver(Message message) {
  const std::span<Inbox* const> readers = subscriptions_.readers_of(message.type());
  if (readers.empty()) note_unread(message.type());
  for (Inbox* inbox : readers) {
    const std::size_t end = inbox->size();
    inbox->resize(end + event_size(message.type()));
    std::copy_n(static_cast<const std::byte*>(message.bytes()), message.type()->size, inbox->data() + end);
  }
}

void Schedule::run() {
  commands_run_ = 0;
  observer_ = nullptr;
  if (const auto shared = context_.store.guard.enter(Phase::shared); graph_) graph_->run(context_.jobs);
  run_commands_before(order_.size());
}

void Schedule::run_observed(Observer observe) {
  commands_run_ = 0;
  observer_ = &observe;
  for (std::size_t position = 0; position < order_.size(); ++position) {
    const auto shared = context_.store.guard.enter(Phase::shared);
    run_system(position);
    observe(systems_[order_[position]]);
  }
  run_commands_before(order_.size());
}

std::string Schedule::to_dot() {
  prepare();
  return graph_ ? graph_->to_dot() : "";
}

Schedule::Orders Schedule::explicit_orders() const {
  Orders orders(systems_.size());
  TaskGraph cycle_check;
  for (const System& system : systems_) cycle_check.add(system.name(), [] {});

  for (std::size_t index = 0; index < systems_.size(); ++index) {
    const System& system = systems_[index];
    const auto index_of = [&](const std::string& name) {
      const auto found = std::ranges::find(systems_, name, &System::name);
      if (found != systems_.end()) return static_cast<std::size_t>(found - systems_.begin());
      throw Error(fmt::format("system '{}' is ordered against '{}', but no system has that name", system.name(), name));
    };
    const auto order = [&](std::size_t first, std::size_t second) {
      if (systems_[second].startup()) {
        throw Error(
            fmt::format("system '{}' cannot run before start-up system '{}'", system.name(), systems_[second].name()));
      }
      cycle_check.order(first, second);
      orders[second].push_back(first);
    };
    for (const std::string& name : system.options().after) order(index_of(name), index);
    for (const std::string& name : system.options().before) order(index, index_of(name));
  }
  return orders;
}

/// Start-up systems first, and then the order of registration, except that a system is pulled forward to just before
/// the first that must follow it.
void Schedule::sort(const Orders& orders) {
  order_.clear();
  std::vector<bool> placed(systems_.size());
  const auto place = [&](const auto& self, std::size_t index) -> void {
    if (placed[index]) return;
    placed[index] = true;
    std::vector<std::size_t> earlier = orders[index];
    std::ranges::sort(earlier);
    for (const std::size_t other : earlier) self(self, other);
    order_.push_back(index);
  };
  for (const bool startup : {true, false}) {
    for (std::size_t index = 0; index < systems_.size(); ++index) {
      if (systems_[index].startup() == startup) place(place, index);
    }
  }
}

/// Adds an edge for each order and conflict that other edges do not already imply.
void Schedule::add_edges(TaskGraph& graph, const Orders& orders) const {
  std::vector<std::vector<bool>> follows(order_.size());
  for (std::size_t later = 0; later < order_.size(); ++later) {
    follows[later].resize(later);
    for (std::size_t earlier = later; earlier-- > 0;) {
      if (follows[later][earlier]) continue;
      const System& first = systems_[order_[earlier]];
      std::optional<std::string> reason = conflict_between(first.uses(), systems_[order_[later]].uses());
      if (first.startup()) reason = "start-up comes first";
      if (std::ranges::count(orders[order_[later]], order_[earlier]) > 0) reason = "ordered by before or after";
      if (!reason) continue;
      graph.order(earlier, later, *reason);
      follows[later][earlier] = true;
      for (std::size_t i = 0; i < earlier; ++i) follows[later][i] = follows[later][i] || follows[earlier][i];
    }
  }
}

/// A rebuilt resource is left out of the state, which is sound only if no tick sees what the last one left in it.
void Schedule::check_rebuilt_resources() const {
  for (const Resource& resource : context_.store.resources.all()) {
    if (!resource.rebuilt_each_tick) continue;
    const auto is_resource = [&](const Use& use) {
      return use.kind == Use::Kind::resource && use.type == resource.type;
    };
    for (const std::size_t index : order_) {
      const System& system = systems_[index];
      const auto use = std::ranges::find_if(system.uses(), is_resource);
      if (use == system.uses().end()) continue;
      if (use->writes && system.runs_every_tick()) break;
      throw Error(
          fmt::format("system '{}' may use {} before it is rebuilt: first add a system that rebuilds it in every tick",
                      system.name(), resource.type->name()));
    }
  }
}

void Schedule::warn_of_mistakes() {
  unread_events_.clear();
  for (const System& system : systems_) {
    warn_of_namesakes(system, context_);
    for (const Use& use : system.uses()) {
      if (use.kind == Use::Kind::event && subscriptions_.readers_of(use.type).empty()) note_unread(use.type);
    }
  }
}

void Schedule::note_unread(TypeId event) {
  if (std::ranges::count(unread_events_, event) > 0) return;
  unread_events_.push_back(event);
  warn_of_event_taken_as_component(event, systems_, context_);
}

void Schedule::run_system(std::size_t position) {
  System& system = systems_[order_[position]];
  if (!system.due()) return;
  if (!system.exclusive()) {
    system.run(subscriptions_);
    return;
  }
  // The graph orders it against every other system, so those before it have finished and the rest are waiting.
  const auto exclusive = context_.store.guard.enter(Phase::exclusive);
  run_commands_before(position);
  system.run(subscriptions_);
  run_commands_before(position + 1);
}

void Schedule::run_commands_before(std::size_t position) {
  TICKWORK_ZONE("commands");
  for (; commands_run_ < position; ++commands_run_) {
    System& system = systems_[order_[commands_run_]];
    system.run_commands(commands_);
    if (observer_) (*observer_)(system);
  }
}

}  // namespace tw::detail
