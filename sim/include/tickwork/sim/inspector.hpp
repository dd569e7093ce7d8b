// Asks a simulation what it holds, and how that came to be:
//
//   const tw::Inspector inspector(sim);
//   if (const auto change = inspector.first_nan()) std::cout << tw::to_string(*change) << '\n';
//   // tick 1234: system 'drag' changed Velocity.x of entity 12:1 from 0.5 to nan
//
// The overlay's inspector is built on it. <tickwork/sim.hpp> leaves it out.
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

/// Keeps a breakpoint set for as long as it or a copy lives. Any thread may destroy it.
using Breakpoint = std::shared_ptr<const void>;

/// A handle, for the thread that uses the simulation. During a run, call it from `Loop::between_ticks`.
///
/// Only `edit` and `undo_edit` change anything. A question about the past runs ticks of history again, lets none of
/// their notices or jobs out, and puts the present back. A path that names nothing in the program throws.
class Inspector {
 public:
  explicit Inspector(Simulation& sim);

  // The present.

  /// None if the entity is dead, or lacks the field just now.
  std::optional<FieldValue> value(const FieldPath& field) const;

  /// Up to `count` of a field's parts. With no path they are the entity's components, or with no entity the resources.
  std::vector<FieldValue> parts(const FieldPath& field = {}, std::size_t first = 0, std::size_t count = SIZE_MAX) const;

  /// The entity that `search` is the id or the index of, and then those that have each of its words in the name of a
  /// component or in a text. The case of the letters A to Z does not matter.
  std::vector<EntityMatch> find(std::string_view search, std::size_t most = 100) const;

  /// In the order in which they run. With an entity, each says why it skips that one as it is now.
  std::vector<SystemStatus> systems(Entity entity = {}) const;

  /// Those that have entities, in the order in which systems visit them.
  std::vector<ArchetypeStatus> archetypes() const;

  // The past. Each gives none if history holds no such tick.

  /// In the last tick that left the field other than it found it, the last step that changed it. It looks back from the
  /// present, or from `up_to`.
  std::optional<FieldChange> who_changed(const FieldPath& field, std::optional<std::int64_t> up_to = {}) const;

  std::optional<FieldChange> who_spawned(Entity entity) const;
  std::optional<FieldChange> who_despawned(Entity entity) const;

  /// The first time in history that the condition was met.
  std::optional<FieldChange> find_first(const FieldWatch& watch) const;

  /// The first NaN in any component or resource. One that the oldest tick already has comes from
  /// `Writer::before_history`.
  std::optional<FieldChange> first_nan() const;

  /// A number, after each tick in history.
  FieldSeries series(const FieldPath& field) const;

  /// Runs a tick of history again, and calls `visit` after each step that did something. Inside it entities and
  /// resources can be read as that step left them. Throws if the tick is not after the oldest.
  void step_through(std::int64_t tick, const std::function<void(const TickStep&)>& visit) const;

  // The future.

  /// Calls `on_hit` after each tick that meets the condition as it is stepped, or as a match corrects it. That needs no
  /// history. While any breakpoint is set, the systems run one at a time.
  [[nodiscard]] Breakpoint break_when(const FieldWatch& watch, std::function<void(const FieldChange&)> on_hit) const;

  /// Has the next new tick begin by setting a field. `value` is written as `FieldValue::text` is. It is input, so it is
  /// recorded. Throws if the field cannot take the value, and during a match or a replay.
  void edit(const FieldPath& field, std::string_view value) const;

  /// Takes back the latest edit up to the present, as if it had never been made. Returns false if history has none.
  bool undo_edit() const;

 private:
  Simulation* sim_;
  detail::Debugger* debugger_;
};

}  // namespace tw
