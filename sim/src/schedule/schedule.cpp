#include "schedule/schedule.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

#include "schedule/fusion.hpp"
#include "schedule/system_warnings.hpp"

namespace tw::detail {

void Schedule::add(SystemDefinition definition) {
  if (std::ranges::count(systems_, definition.name, &System::name) > 0) {
    throw Error(fmt::format("there is already a system '{}': give each a name of its own", definition.name));
  }
  warn_of_fused_arithmetic(definition.routine, context_);
  context_.store.types.add_catalogue(definition.routine.catalogue);
  System& system = systems_.emplace_back(std::move(definition), context_);
  graph_.reset();
  for (Invocation::Parameter& parameter : system.parameters()) {
    if (parameter.term.role != Role::events) continue;
    readers_.push_back({&system, &parameter});
    for (const Term& watched : parameter.term.terms)
      context_.store.entities.reactions().add_reader(watched, parameter.inbox);
  }
}

void Schedule::prepare() {
  if (graph_) return;
  for (System& system : systems_) system.connect();

  const Orders orders = explicit_orders();
  sort(orders);
  event_bus_ = {};
  for (std::size_t position = 0; position < order_.size(); ++position)
    systems_[order_[position]].attach(event_bus_, position);
  check_rebuilt_resources();
  warn_of_mistakes();
  graph_ = make_graph(orders);
}

void Schedule::deliver(Message message) {
  if (!event_bus_.post(message)) note_unread(message.type());
}

bool Schedule::has_reader(TypeId event) const {
  return std::ranges::any_of(readers_, [event](const Reader& reader) { return reader.parameter->term.type == event; });
}

std::vector<const System*> Schedule::in_order() const {
  std::vector<const System*> systems;
  systems.reserve(order_.size());
  for (const std::size_t index : order_) systems.push_back(&systems_[index]);
  return systems;
}

void Schedule::run() {
  begin_run(nullptr);
  if (const auto shared = context_.store.guard.enter(Phase::shared); graph_) graph_->run(context_.jobs);
  end_run();
}

void Schedule::run_observed(const StepObserver& observe) {
  begin_run(&observe);
  for (std::size_t position = 0; position < order_.size(); ++position) {
    const auto shared = context_.store.guard.enter(Phase::shared);
    Pass alone({&systems_[order_[position]]}, context_);
    run_pass(alone, position);
  }
  end_run();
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

/// Sorts start-up systems first, then those with `SystemOptions::first`, then the rest, each group in the order of
/// registration. A system is pulled forward to just before the first one that must follow it.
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
  const auto place_all = [&](bool (*is_next)(const System&)) {
    for (std::size_t index = 0; index < systems_.size(); ++index) {
      if (is_next(systems_[index])) place(place, index);
    }
  };
  place_all([](const System& system) { return system.startup(); });
  place_all([](const System& system) { return system.options().first; });
  place_all([](const System&) { return true; });
}

TaskGraph Schedule::make_graph(const Orders& orders) {
  const std::vector<const System*> ordered = in_order();
  const auto is_ordered = [&](std::size_t earlier, std::size_t later) {
    return std::ranges::count(orders[order_[later]], order_[earlier]) > 0;
  };

  TaskGraph graph;
  passes_.clear();
  for (const auto& [positions, waits] : plan_tasks(ordered, is_ordered)) {
    std::vector<System*> members;
    members.reserve(positions.size());
    for (const std::size_t position : positions) members.push_back(&systems_[order_[position]]);
    const std::string name = joined_names(members);
    Pass& pass = passes_.emplace_back(std::move(members), context_);
    const TaskGraph::Task task =
        add_self_profiled(graph, name, [this, &pass, first = positions.front()] { return run_pass(pass, first); });
    for (const auto& [earlier, reason] : waits) graph.order(earlier, task, reason);
  }
  return graph;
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
    warn_of_name_clashes(system, context_);
    for (const Use& use : system.uses()) {
      if (use.kind == Use::Kind::event && use.writes && !has_reader(use.type)) note_unread(use.type);
    }
  }
}

void Schedule::note_unread(TypeId event) {
  if (std::ranges::count(unread_events_, event) > 0) return;
  unread_events_.push_back(event);
  warn_of_unread_event(event, systems_, context_);
}

void Schedule::begin_run(const StepObserver* observer) {
  commands_run_ = 0;
  ids_.clear();
  observer_ = observer;
  unfinished_.reset();
  event_bus_.begin_tick();
}

const char* Schedule::run_pass(Pass& pass, std::size_t first_position) {
  const System& first = systems_[order_[first_position]];
  const auto run = [&] {
    if (!observer_) return pass.run(event_bus_);
    unfinished_ = {ChangeSource::system, &first};
    const char* const zone_name = pass.run(event_bus_);
    unfinished_.reset();
    event_bus_.deliver_before(first_position + 1);
    (*observer_)({ChangeSource::system, &first, !first.due() || first.last_run().outcome != SystemRun::Outcome::ran});
    return zone_name;
  };
  if (!first.exclusive() || !first.due()) return run();

  // The graph orders it against every other system, so those before it have finished and the rest are waiting.
  const auto exclusive = context_.store.guard.enter(Phase::exclusive);
  run_commands_before(first_position);
  const char* const zone_name = run();
  run_commands_before(first_position + 1);
  return zone_name;
}

void Schedule::end_run() {
  event_bus_.end_tick();
  run_commands_before(order_.size());
}

void Schedule::run_commands_before(std::size_t position) {
  TICKWORK_ZONE("commands");
  for (; commands_run_ < position; ++commands_run_) {
    System& system = systems_[order_[commands_run_]];
    if (observer_) unfinished_ = {ChangeSource::commands, &system, !system.has_commands()};
    system.run_commands(commands_);
    if (const std::optional<StepDone> step = observer_ ? take_unfinished_step() : std::nullopt) (*observer_)(*step);
  }
  if (!ids_.empty()) {
    event_bus_.deliver_before(position);
    for (const Reader& reader : readers_) ids_.replace_in(reader.parameter->inbox);
    ids_.replace_everywhere_else(context_);
    ids_.clear();
    if (observer_) (*observer_)({ChangeSource::commands});
  }
  context_.store.entities.tables().settle();  // Settle now, so that systems which run in parallel never have to.
}

}  // namespace tw::detail
