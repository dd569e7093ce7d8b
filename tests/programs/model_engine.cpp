#include "programs/model_engine.hpp"

#include <deque>

namespace tw::test::model {

void Engine::deliver(State& state, const auto& event) const {
  using Event = std::remove_cvref_t<decltype(event)>;
  if constexpr (std::is_same_v<Event, bool>) {
    state.input.space = event;
  } else if constexpr (std::is_same_v<Event, FieldEdit>) {
    if (Bag* bag = state.world.find<Bag>(event.entity); bag && !bag->items.empty()) bag->items.edit(0) = event.value;
  } else {
    for (const System& system : systems_) std::get<std::vector<Event>>(state.inboxes[system.name]).push_back(event);
  }
}

template <class T>
void Engine::deliver_reactions(State& state) const {
  const PendingReactions<T> pending = std::exchange(std::get<PendingReactions<T>>(state.world.pending), {});
  for (const System& system : systems_) {
    if (!system.reacts) continue;
    Inbox& inbox = state.inboxes[system.name];
    std::ranges::copy(pending.added, std::back_inserter(std::get<std::vector<Added<T>>>(inbox)));
    std::ranges::copy(pending.removed, std::back_inserter(std::get<std::vector<Removed<T>>>(inbox)));

    auto& known = std::get<Known<T>>(state.known[system.name]);
    for (const auto& [entity, value] : pending.added) known[entity] = value;
    if (state.moment.tick % system.options.every != 0) continue;
    std::erase_if(known, [&](const auto& entry) { return !state.world.find<T>(entry.first); });
    for (auto& [entity, before] : known) {
      const T& now = *state.world.find<T>(entity);
      if (now != before) std::get<std::vector<Changed<T>>>(inbox).push_back({entity, std::exchange(before, now), now});
    }
  }
}

void Engine::deliver_parcels(State& state) const {
  for (const auto& [due, parcel] : state.due) {
    if (due == state.moment.tick) deliver(state, parcel);
  }
  std::erase_if(state.due, [&](const auto& job) { return job.first == state.moment.tick; });
}

void Engine::replace_provisional_ids(State& state, ProvisionalIds& provisional) {
  if (provisional.places.empty()) return;
  for (Row* row : state.world.rows()) {
    if (Link* link = row->find<Link>()) {
      link->last = provisional.real(link->last);
      for (Entity& other : link->others.edit()) other = provisional.real(other);
    }
  }
  for (auto& [name, inbox] : state.inboxes) {
    for (Birth& birth : std::get<std::vector<Birth>>(inbox)) birth.child = provisional.real(birth.child);
  }
  provisional.places.clear();
}

Effects Engine::run_tick(State& state, const TickInput& input, const Observer& observe) const {
  state.rate = input.rate;
  state.moment = {state.moment.tick + 1, state.moment.time + tick_length(state.rate)};
  state.world.begin_tick();
  for (const Posted& posted : input.messages)
    std::visit([&](const auto& event) { deliver(state, event); }, posted.value);
  observe({ChangeSource::edit}, state.world);
  deliver_reactions<Position>(state);
  deliver_reactions<Bag>(state);
  deliver_parcels(state);

  Effects effects;
  ProvisionalIds provisional;
  Trail trail;
  std::deque<Frame> waiting;
  const auto run_commands = [&] {
    for (; !waiting.empty(); waiting.pop_front()) {
      for (const auto& command : waiting.front().commands) command();
      observe({ChangeSource::commands, waiting.front().system}, state.world);
    }
    replace_provisional_ids(state, provisional);
  };
  for (const System* system : in_order()) {
    const Options& options = system->options;
    if (system->startup ? state.moment.tick != 1 : state.moment.tick % options.every != 0) continue;
    const bool alone = system->takes_world || system->startup;
    if (alone) run_commands();
    const Tick tick{state.moment.tick, static_cast<float>(1 / state.rate) * static_cast<float>(options.every),
                    state.moment.time};
    Frame& frame = waiting.emplace_back(
        Frame{state, effects, tick, trail, provisional, std::exchange(state.inboxes[system->name], {})});
    frame.system = system->name;
    if (!options.when || options.when(frame)) system->run(frame);
    observe({ChangeSource::system, system->name}, state.world);
    for (const Hit& hit : std::get<0>(frame.sent)) deliver(state, hit);
    for (const Birth& birth : std::get<1>(frame.sent)) deliver(state, birth);
    if (alone) run_commands();
  }
  run_commands();
  state.world.end_lifetimes(state.moment.time);
  observe({ChangeSource::lifetime}, state.world);
  state.world.end_tick();
  observe({ChangeSource::parent}, state.world);
  return effects;
}

/// Start-up systems, those that ask to be first, and then the others, each after all that it was told to follow.
std::vector<const System*> Engine::in_order() const {
  std::vector<const System*> order;
  const std::function<void(const System&)> place = [&](const System& system) {
    if (std::ranges::count(order, &system) > 0) return;
    for (const System& other : systems_) {
      if (std::ranges::count(system.options.after, other.name) + std::ranges::count(other.options.before, system.name) >
          0)
        place(other);
    }
    order.push_back(&system);
  };
  for (const int round : {0, 1, 2}) {
    for (const System& system : systems_) {
      if (round == 2 || (round == 1 ? system.options.first : system.startup)) place(system);
    }
  }
  return order;
}

}  // namespace tw::test::model
