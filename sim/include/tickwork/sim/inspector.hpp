// Asks a simulation what it holds, and how it got there:
//
//   const tw::Inspector inspector(sim);
//   if (const auto change = inspector.first_nan()) std::cout << tw::to_string(*change) << '\n';
//   // tick 1234: system 'drag' changed Velocity.x of entity 12:1 from 0.5 to nan
//
// The overlay's inspector is built on this API. <tickwork/sim.hpp> does not include this header.
#pragma once

#ifdef TICKWORK_NO_INSPECTOR
#error "This build has no inspector: configure it with -DTICKWORK_INSPECTOR=ON."
#endif

#include <functional>
#include <memory>

#include <tickwork/runtime/inspection.hpp>
#include <tickwork/sim/simulation.hpp>

namespace tw {

namespace detail {
class Debugger;
}

/// Keeps a breakpoint set for as long as this handle or a copy of it lives. Any thread may destroy it.
using Breakpoint = std::shared_ptr<const void>;

/// A handle for inspecting a simulation, from the thread that uses that simulation. During a run, call it from
/// `Loop::between_ticks`.
///
/// Only `edit` and `undo_edit` change anything. A query about the past resimulates ticks of history, without sending
/// their notices or starting their jobs, and then restores the present. A path that names nothing in the program
/// throws.
class Inspector {
 public:
  explicit Inspector(Simulation& sim);

  // The present.

  /// Returns a field's value, or nothing if the entity is dead or currently lacks the field.
  std::optional<FieldValue> value(const FieldPath& field) const;

  /// Returns up to `count` of a field's parts, starting at `first`. With an empty path the parts are the entity's
  /// components, and with no entity either they are the resources.
  std::vector<FieldValue> parts(const FieldPath& field = {}, std::size_t first = 0, std::size_t count = SIZE_MAX) const;

  /// Finds up to `most` entities. First comes the entity whose id or index is `search`. Then come the entities that
  /// have every word of `search` in the name of a component or in a text field. The case of the letters A to Z is
  /// ignored.
  std::vector<EntitySearchResult> find(std::string_view search, std::size_t most = 100) const;

  /// Lists the systems in the order in which they run. Given an entity, each system that would now skip it says why.
  std::vector<SystemStatus> systems(Entity entity = {}) const;

  /// Lists the archetypes that have entities, in the order in which systems visit them.
  std::vector<ArchetypeStatus> archetypes() const;

  // The past. A search returns nothing if history holds no matching tick.

  /// Finds the last tick that ended with a different value in the field than it began with, and returns the last step
  /// of that tick to change it. The search goes back from the present, or from `up_to`.
  std::optional<FieldChange> who_changed(const FieldPath& field, std::optional<std::int64_t> up_to = {}) const;

  /// These find the step that spawned, or despawned, an entity.
  std::optional<FieldChange> who_spawned(Entity entity) const;
  std::optional<FieldChange> who_despawned(Entity entity) const;

  /// Finds the first time in history that the condition was met.
  std::optional<FieldChange> find_first(const FieldWatch& watch) const;

  /// Finds the first NaN in any component or resource. A NaN that is already there in the oldest tick is attributed to
  /// `ChangeSource::before_history`.
  std::optional<FieldChange> first_nan() const;

  /// Returns the value of a numeric field after each tick in history.
  FieldSeries series(const FieldPath& field) const;

  /// Runs a tick of history again, and calls `visit` after each step that did something. Inside `visit`, entities and
  /// resources can be read as that step left them. Throws unless the tick is later than the oldest in history.
  void step_through(std::int64_t tick, const std::function<void(const TickStep&)>& visit) const;

  // The future.

  /// Calls `on_hit` after each tick that meets the condition as it is stepped, or as a match corrects it. Breakpoints
  /// need no history. While any breakpoint is set, the systems run one at a time.
  [[nodiscard]] Breakpoint break_when(const FieldWatch& watch, std::function<void(const FieldChange&)> on_hit) const;

  /// Sets a field at the start of the next new tick. `value` has the syntax of `FieldValue::text`. An edit counts as
  /// input, so it is recorded. Throws if the field cannot take the value, or during a match or a replay.
  void edit(const FieldPath& field, std::string_view value) const;

  /// Undoes the latest edit up to the present, as if it had never been made. Returns false if history holds no edit.
  bool undo_edit() const;

 private:
  Simulation* sim_;
  detail::Debugger* debugger_;
};

}  // namespace tw
