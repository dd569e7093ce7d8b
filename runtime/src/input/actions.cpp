#include <algorithm>

#include <tickwork/runtime/actions.hpp>
#include <tickwork/runtime/detail/type_info.hpp>

namespace tw {

// Files store these names.
void ActionSample::Entry::describe_fields(Fields& field) const {
  field("name", name).max_size(Action::max_name_bytes);
  field("value", value).range(-full, full);
}
void ActionSample::describe_fields(Fields& field) const { field("entries", entries).max_size(Bindings::max_actions); }
void Actions::describe_fields(Fields& field) const { field("states", states_); }

const Actions::State* Actions::find(std::string_view name) const {
  const auto* found = std::ranges::find(states_, name, [](const State& state) { return state.name.view(); });
  return found == states_.end() ? nullptr : found;
}

float Actions::value(Action action) const {
  const State* state = find(action.name);
  return state ? static_cast<float>(state->value) / ActionSample::full : 0;
}

bool Actions::released(Action action) const {
  const State* state = find(action.name);
  return state != nullptr && state->releases > 0;
}

int Actions::press_count(Action action) const {
  const State* state = find(action.name);
  return state ? static_cast<int>(state->presses) : 0;
}

void Actions::begin_tick() {
  states_.erase_if([](const State& state) { return state.value == 0; });
  if (std::ranges::all_of(states_, [](const State& state) { return state.presses + state.releases == 0; })) return;
  for (State& state : states_.edit()) state.presses = state.releases = 0;
}

void Actions::apply(const ActionSample& sample) {
  for (const ActionSample::Entry& entry : sample.entries) {
    const auto* place = std::ranges::lower_bound(states_, entry.name, {}, &State::name);
    if (place == states_.end() || place->name != entry.name) states_.insert(place - states_.begin(), {entry.name});
  }
  for (State& state : states_.edit()) {
    const auto* entry = std::ranges::find(sample.entries, state.name, &ActionSample::Entry::name);
    const ActionSample::Entry now = entry == sample.entries.end() ? ActionSample::Entry{} : *entry;
    state.presses += now.taps + (state.value <= 0 && now.value > 0 ? 1 : 0);
    state.releases += now.taps + (state.value > 0 && now.value <= 0 ? 1 : 0);
    state.value = now.value;
  }
}

ActionSample Actions::as_sample() const {
  ActionSample sample;
  for (const State& state : states_) {
    if (state.value != 0) sample.entries.push_back({state.name, state.value});
  }
  return sample;
}

}  // namespace tw
