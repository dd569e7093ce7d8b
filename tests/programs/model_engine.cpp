#include "programs/model_engine.hpp"

#include <deque>

namespace tw::test::model {

void Engine::deliver(State& state, const auto& event) const {
  using Event = std::remove_cvref_t<decltype(event)>;
  if constexpr (std::is_same_v<Event, bool>) {
    state.input.space = event;
  } else {
    for (const System& system : systems_) std::get<std::vector<Event>>(state.inboxes[system.name]).push_back(event);
  }
}

Effects Engine::run_tick(State& state, const TickInput& input) const {
  state.rate = input.rate;
  state.moment = {state.moment.tick + 1, state.moment.time + tick_length(state.rate)};
  state.world.begin_tick();
  for (const Posted& posted : input.messages)
    std::visit([&](const auto& event) { deliver(state, event); }, posted.value);

  Effects effects;
  Trail trail;
  std::deque<Frame> waiting;
  const auto run_commands = [&] {
    for (; !waiting.empty(); waiting.pop_front()) {
      for (const auto& command : waiting.front().commands) command();
    }
  };
  for (const System* system : in_order()) {
    const Options& options = system->options;
    if (system->startup ? state.moment.tick != 1 : state.moment.tick % options.every != 0) continue;
    const bool alone = system->takes_world || system->startup;
    if (alone) run_commands();
    const Tick tick{state.moment.tick, static_cast<float>(1 / state.rate) * static_cast<float>(options.every),
                    state.moment.time};
    Frame& frame =
        waiting.emplace_back(Frame{state, effects, tick, trail, std::exchange(state.inboxes[system->name], {})});
    if (!options.when || options.when(frame)) system->run(frame);
    for (const Hit& hit : frame.sent) deliver(state, hit);
    if (alone) run_commands();
  }
  run_commands();
  state.world.end_tick(state.moment.time);
  return effects;
}

/// Start-up systems, and then the others, each after all that it was told to follow.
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
  for (const bool startup : {true, false}) {
    for (const System& system : systems_) {
      if (system.startup == startup) place(system);
    }
  }
  return order;
}

}  // namespace tw::test::model
