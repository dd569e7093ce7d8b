// What an inspector is asked, and what it answers. These are plain values, for any thread. `tw::Inspector` takes and
// returns them, and docs/debugging.md shows it in use.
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
  std::string path;  ///< With its type's whole name.
  const TypeDescription* type = nullptr;

  /// A text as it is. Anything else in words, such as "1.5", "idle" or "{x: 1, y: 2}", cut short if that is long.
  std::string text{};
  std::optional<double> number{};  ///< Of a number, a bool, an enum or a duration, which counts in its own unit.
  Entity entity{};                 ///< What an `Entity` field names.
  std::size_t parts = 0;           ///< How many fields or elements it has.
  bool editable = false;           ///< Whether `Inspector::edit` can set it.
};

/// What can change a world, in the order in which a tick comes to each.
enum class Writer : std::uint8_t {
  edit,            ///< An edit from an inspector.
  input,           ///< The tick's input, on the resource `Input`.
  system,          ///< A system, through its parameters.
  commands,        ///< A system's commands. With no system, provisional ids are being replaced by real ones.
  lifetime,        ///< The end of a `Lifetime`.
  parent,          ///< The death of a parent.
  app,             ///< The app, through `World`, after the tick and before the next.
  before_history,  ///< The oldest tick has it already.
  unknown,         ///< It does not happen again when the ticks since the last keyframe are run again.
};

/// One part of a tick.
struct TickStep {
  Writer writer = Writer::unknown;
  std::string system{};  ///< For `system` and `commands`.

  bool operator==(const TickStep&) const = default;
};

/// What one step of a tick did to one field. A spawn or a despawn has a field with no path.
struct FieldChange {
  std::int64_t tick = 0;
  TickStep by{};
  FieldPath field{};
  std::optional<FieldValue> before{};  ///< None if the entity, the component or the element was not there.
  std::optional<FieldValue> after{};   ///< Likewise.
};

enum class Trigger : std::uint8_t {
  changes,      ///< A tick leaves the field other than it found it.
  crosses,      ///< A tick takes a number from one side of `level` to that level or past it.
  becomes_nan,  ///< Any step of a tick leaves a NaN in it, even if a later one overwrites that.
};

/// A condition to search the past for, or to break on.
struct FieldWatch {
  FieldPath field{};  ///< For `becomes_nan`, no entity means any entity or resource, and no path any field.
  Trigger trigger = Trigger::changes;
  double level = 0;

  bool operator==(const FieldWatch&) const = default;
};

/// One number, tick by tick.
struct FieldSeries {
  std::int64_t first_tick = 0;
  std::vector<std::optional<double>> values{};  ///< None for a tick after which the field was not there.
};

struct EntityMatch {
  Entity entity{};
  std::string name{};  ///< The text that matched, or else the first that the entity holds. It may be empty.
};

/// How a system fared in the last tick.
struct SystemStatus {
  std::string name;
  bool ran = false;
  /// Those that it was called for, or else those of its largest query or lookup. None if it takes none, or did not run.
  std::optional<std::size_t> entities{};
  std::optional<Duration> time{};  ///< None if it was not timed.
  std::string idle_because{};      ///< Why it did not run, or matched no entity. Otherwise empty.
  std::string skips_because{};     ///< Why it passes over the entity that was asked about. Otherwise empty.
};

/// The entities that have one set of components.
struct ArchetypeStatus {
  std::vector<std::string> components;
  std::size_t entities = 0;
  std::size_t bytes = 0;  ///< With spare room, lists, text and the values that frames blend from.
};

/// "12:1", which is the index and the generation, or "none".
std::string to_string(Entity entity);

/// Each is one line, in which control characters are escaped:
/// "tick 1234: system 'drag' changed Velocity.x of entity 12:1 from 0.5 to nan".
std::string to_string(const FieldPath& field);
std::string to_string(const FieldValue& value);
std::string to_string(const TickStep& step);
std::string to_string(const FieldChange& change);

namespace detail {

/// Whether `path` is `whole`, or leads into it.
bool lies_within(std::string_view path, std::string_view whole);

/// `text` in quotes, with escapes for all that a terminal would act on or could not show.
std::string in_quotes(std::string_view text);

/// The same, but text that needs no escape stays as it is.
std::string printable(std::string_view text);

}  // namespace detail

}  // namespace tw
