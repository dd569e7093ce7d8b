// The questions and answers of an inspector. These are plain values, for any thread. `tw::Inspector` takes and returns
// them, and docs/debugging.md shows it in use.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/runtime/description.hpp>
#include <tickwork/runtime/entity.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

/// Names a component of an entity, or a part of one: `{knight, "Unit.path[2].x"}`. With no entity it names a resource.
/// A type's namespace may be left out, and an optional or a variant stands for what it holds.
struct FieldPath {
  Entity entity{};
  std::string path{};

  bool operator==(const FieldPath&) const = default;
};

/// A copy of what one field holds.
struct FieldValue {
  std::string name;  ///< The last step of its path, such as "x" or "[2]".
  std::string path;  ///< The whole path, starting with the qualified name of the component or resource.
  const TypeDescription* type = nullptr;

  /// A text field's contents, unchanged. Any other value is formatted, as in "1.5", "idle" or "{x: 1, y: 2}", and
  /// truncated if it is long.
  std::string text{};
  std::optional<double> number{};  ///< Set for a number, a bool, an enum or a duration, which counts in its own unit.
  Entity entity{};                 ///< The value of an `Entity` field.
  std::size_t parts = 0;           ///< How many fields or elements it has.
  bool editable = false;           ///< Whether `Inspector::edit` can set it.
};

/// The things that can change a world, in the order in which they act during a tick.
enum class ChangeSource : std::uint8_t {
  edit,            ///< An edit from an inspector.
  input,           ///< The tick's input, on the resource `Input`.
  system,          ///< A system, through its parameters.
  commands,        ///< A system's commands. With no system, provisional ids are being replaced by real ones.
  lifetime,        ///< The end of a `Lifetime`.
  parent,          ///< The death of a parent.
  app,             ///< The app, through `World`, after the tick and before the next.
  before_history,  ///< The oldest tick in history already has the value.
  unknown,         ///< The change does not recur when the ticks since the last keyframe are run again.
};

/// One step of a tick, identified by what writes to the world in it.
struct TickStep {
  ChangeSource source = ChangeSource::unknown;
  std::string system{};  ///< The system's name, for `ChangeSource::system` and `ChangeSource::commands`.

  bool operator==(const TickStep&) const = default;
};

/// What one step of a tick did to one field. A spawn or a despawn has a field with no path.
struct FieldChange {
  std::int64_t tick = 0;
  TickStep by{};
  FieldPath field{};
  std::optional<FieldValue> before{};  ///< Empty if the entity, the component or the element did not exist.
  std::optional<FieldValue> after{};   ///< Empty if it no longer exists.
};

/// What a `FieldWatch` looks for.
enum class WatchTrigger : std::uint8_t {
  changes,      ///< The field has a different value at the end of a tick than at its start.
  crosses,      ///< A tick takes a number from one side of `level` to that level or past it.
  becomes_nan,  ///< Any step of a tick leaves a NaN in it, even if a later one overwrites that.
};

/// A condition to search the past for, or to break on.
struct FieldWatch {
  /// For `becomes_nan`, a null entity means any entity or resource, and an empty path means any field.
  FieldPath field{};
  WatchTrigger trigger = WatchTrigger::changes;
  double level = 0;

  bool operator==(const FieldWatch&) const = default;
};

/// The value of one numeric field over consecutive ticks.
struct FieldSeries {
  std::int64_t first_tick = 0;
  std::vector<std::optional<double>> values{};  ///< Empty for a tick after which the field did not exist.
};

/// An entity that a search has found.
struct EntitySearchResult {
  Entity entity{};
  std::string name{};  ///< The text that matched, or else the entity's first text that is not empty, if any.
};

/// What a system did in the last tick.
struct SystemStatus {
  std::string name;
  bool ran = false;
  /// How many entities the system was called for, or else the size of its largest query or lookup. Empty if it takes no
  /// entities, or did not run.
  std::optional<std::size_t> entities{};
  std::optional<Duration> time{};  ///< Empty if it was not timed.
  std::string idle_reason{};       ///< Why it did not run, or matched no entity. Otherwise empty.
  std::string skip_reason{};       ///< Why it skips the entity that was asked about. Otherwise empty.
};

/// One archetype: the entities that have the same set of components.
struct ArchetypeStatus {
  std::vector<std::string> components;
  std::size_t entities = 0;
  std::size_t bytes = 0;  ///< Includes spare capacity, lists, text and the values that frames blend from.
};

/// Formats an id as its index and generation, such as "12:1", or as "none" for the null id.
std::string to_string(Entity entity);

/// Each of these formats its argument as one line, with control characters escaped. For example:
/// "tick 1234: system 'drag' changed Velocity.x of entity 12:1 from 0.5 to nan".
std::string to_string(const FieldPath& field);
std::string to_string(const FieldValue& value);
std::string to_string(const TickStep& step);
std::string to_string(const FieldChange& change);

namespace detail {

/// Whether `path` is `whole`, or names a part of it.
bool lies_within(std::string_view path, std::string_view whole);

/// `text` in quotes, with every character escaped that a terminal would act on or could not show.
std::string in_quotes(std::string_view text);

/// As `in_quotes`, but text that needs no escape is returned unchanged.
std::string printable(std::string_view text);

}  // namespace detail

}  // namespace tw
