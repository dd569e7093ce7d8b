#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/inspector.hpp>

#include "inspector/debugger.hpp"
#include "inspector/system_table.hpp"
#include "inspector/world_view.hpp"
#include "simulation_parts.hpp"

namespace tw {
namespace {

using QuestionKind = detail::InspectorQuestion::Kind;

detail::Store& readable_store(const detail::Debugger& debugger) {
  debugger.engine().store().guard.require_readable();
  return debugger.engine().store();
}

/// Refreshes rebuilt resources first if necessary: a seek that restores a keyframe leaves them as some other tick
/// filled them.
detail::Store& store_for(const FieldPath& field, const detail::Debugger& debugger) {
  detail::Store& store = readable_store(debugger);
  const auto shows_stale = [](const detail::Resource& resource) {
    return resource.rebuilt_each_tick && resource.type->description().kind != TypeKind::opaque;
  };
  if (!field.entity && store.guard.phase() == detail::Phase::between_ticks && !debugger.engine().has_last_runs() &&
      !debugger.engine().failed() && std::ranges::any_of(store.resources.all(), shows_stale))
    run_present_again(debugger.engine(), debugger.time());
  return store;
}

/// `question` is an `InspectorQuestion` or a `FieldWatch`.
std::optional<FieldChange> search_history(const detail::Debugger& debugger, const auto& question) {
  detail::Search search(readable_store(debugger), question);
  detail::Resimulation::run(debugger.engine(), debugger.time(),
                            [&](detail::Resimulation& resimulation) { search.advance(resimulation); });
  return search.found().empty() ? std::nullopt : std::optional(search.found().back());
}

void require_editable(const detail::Debugger& debugger, std::string_view what) {
  debugger.engine().require_whole(what);
  if (debugger.time().confirmed()) throw Error("in a networked match the inspector only reads: leave the match first");
  if (debugger.time().has_replay()) throw Error("a replay takes its input from its file, and so cannot be edited");
}

/// Returns nothing if `messages` holds no edit.
std::optional<MessageList> without_last_edit(const MessageList& messages) {
  std::size_t after_edit = messages.size();
  while (after_edit > 0 && messages[after_edit - 1].type() != detail::type_id<detail::FieldEdit>) --after_edit;
  if (after_edit == 0) return std::nullopt;
  MessageList rest;
  for (std::size_t i = 0; i < messages.size(); ++i) {
    if (i != after_edit - 1) rest.push_back(messages[i]);
  }
  return rest;
}

}  // namespace

Inspector::Inspector(Simulation& sim)
    : sim_(&sim), debugger_(static_cast<detail::Debugger*>(sim.parts_->inspector.get())) {}

std::optional<FieldValue> Inspector::value(const FieldPath& field) const {
  detail::Store& store = store_for(field, *debugger_);
  return detail::WorldField(store, field).value_in(store);
}

std::vector<FieldValue> Inspector::parts(const FieldPath& field, std::size_t first, std::size_t count) const {
  return detail::parts_in(store_for(field, *debugger_), field, first, count);
}

std::vector<EntitySearchResult> Inspector::find(std::string_view search, std::size_t most) const {
  return detail::find_entities(readable_store(*debugger_), search, most);
}

std::vector<SystemStatus> Inspector::systems(Entity entity) const {
  debugger_->engine().require_between_ticks("systems");
  return detail::system_table(debugger_->engine(), debugger_->time(), entity);
}

std::vector<ArchetypeStatus> Inspector::archetypes() const { return detail::archetypes_in(readable_store(*debugger_)); }

std::optional<FieldChange> Inspector::who_changed(const FieldPath& field, std::optional<std::int64_t> up_to) const {
  return search_history(*debugger_, detail::InspectorQuestion{QuestionKind::who_changed, field, up_to});
}

std::optional<FieldChange> Inspector::who_spawned(Entity entity) const {
  return search_history(*debugger_, detail::InspectorQuestion{QuestionKind::who_spawned, {entity}});
}

std::optional<FieldChange> Inspector::who_despawned(Entity entity) const {
  return search_history(*debugger_, detail::InspectorQuestion{QuestionKind::who_despawned, {entity}});
}

std::optional<FieldChange> Inspector::find_first(const FieldWatch& watch) const {
  return search_history(*debugger_, watch);
}

std::optional<FieldChange> Inspector::first_nan() const {
  return search_history(*debugger_, detail::InspectorQuestion{QuestionKind::first_nan});
}

FieldSeries Inspector::series(const FieldPath& field) const {
  detail::Plot plot(readable_store(*debugger_), field);
  detail::Resimulation::run(debugger_->engine(), debugger_->time(),
                            [&](detail::Resimulation& resimulation) { plot.advance(resimulation); });
  return plot.series();
}

void Inspector::step_through(std::int64_t tick, const std::function<void(const TickStep&)>& visit) const {
  const auto show = [&](const detail::StepDone& step) {
    const auto reading = debugger_->engine().store().guard.enter(detail::Phase::iterating);
    if (!step.idle) visit(to_tick_step(step));
  };
  detail::Resimulation::run(debugger_->engine(), debugger_->time(), [&](detail::Resimulation& resimulation) {
    if (tick <= resimulation.reach().oldest || tick > resimulation.last_tick()) {
      throw Error(fmt::format("tick {} cannot be run again: history holds the ticks after {}, up to {}", tick,
                              resimulation.reach().oldest, resimulation.last_tick()));
    }
    const detail::StepObserver observer = show;
    resimulation.go_to(tick - 1);
    resimulation.run_next(&observer);
    if (resimulation.load_restore_point() == ChangeSource::app) show({ChangeSource::app});
  });
}

Breakpoint Inspector::break_when(const FieldWatch& watch, std::function<void(const FieldChange&)> on_hit) const {
  debugger_->engine().require_between_ticks("break_when");
  if (!on_hit) throw Error("break_when has nothing to call: give it a function");
  return debugger_->add_breakpoint(watch, std::move(on_hit));
}

void Inspector::edit(const FieldPath& field, std::string_view value) const {
  require_editable(*debugger_, "edit");
  detail::Store& store = debugger_->engine().store();
  detail::FieldEdit edit{field.entity, detail::WorldField(store, field).route().path(), value};
  detail::check_edit(edit, store);
  debugger_->time().edits().push_back(std::move(edit));
}

bool Inspector::undo_edit() const {
  require_editable(*debugger_, "undo_edit");
  if (std::vector<detail::FieldEdit>& waiting = debugger_->time().edits(); !waiting.empty()) {
    waiting.pop_back();
    return true;
  }
  const std::int64_t present = sim_->moment().tick;
  const auto [oldest, newest] = sim_->reach();
  for (std::int64_t tick = present; tick > oldest; --tick) {
    const std::optional<MessageList> rest = without_last_edit(debugger_->time().input_of(tick));
    if (!rest) continue;
    sim_->correct_input(tick, *rest);
    sim_->seek(newest);  // Resimulate the changed future, so that queries cover it.
    sim_->seek(present);
    return true;
  }
  return false;
}

}  // namespace tw
