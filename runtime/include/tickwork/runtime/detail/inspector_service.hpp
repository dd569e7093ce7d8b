// The interface between an inspector's window, on the drawing thread, and the simulation that it shows. The window says
// what it has open, and gets copies of only that. Neither side knows the other's types or waits for the other.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <variant>

#include <tickwork/runtime/inspection.hpp>

namespace tw {
class Loop;
}

namespace tw::detail {

#ifdef TICKWORK_NO_INSPECTOR
inline constexpr bool has_inspector = false;
#else
inline constexpr bool has_inspector = true;
#endif

/// A step of a tick, counted from 0.
struct StepPlace {
  std::int64_t tick = 0;
  std::size_t index = 0;

  bool operator==(const StepPlace&) const = default;
};

/// What the window has open.
struct InspectorView {
  static constexpr std::size_t parts_per_page = 64;
  static constexpr std::size_t max_matches = 200;

  Entity entity{};
  std::string search{};
  std::map<std::string, std::size_t> open{};  ///< For the path of each expanded field, the first part that is shown.
  bool systems = false;
  bool archetypes = false;
  std::vector<FieldPath> plots{};
  std::vector<FieldWatch> breakpoints{};
  std::optional<StepPlace> step{};  ///< Show the fields as they were after this step.

  bool operator==(const InspectorView&) const = default;
};

struct InspectorQuestion {
  enum class Kind { who_changed, who_spawned, who_despawned, first_nan, first_new_nan };

  Kind kind{};
  FieldPath field{};
  std::optional<std::int64_t> up_to{};  ///< For `who_changed`.
};

struct CancelQuestion {};
struct EditField {
  FieldPath field;
  std::string value;
};
struct UndoEdit {};

using InspectorCommand = std::variant<InspectorQuestion, CancelQuestion, EditField, UndoEdit>;

struct FieldRow {
  FieldValue value;
  bool changed = false;  ///< Whether the step that is shown changed it.
  std::size_t first_part = 0;
  std::vector<FieldRow> parts{};  ///< One page of its parts, if it is expanded.
};

struct FieldRows {
  std::optional<EntitySearchResult> entity{};  ///< None if it is not alive.
  std::vector<FieldRow> components{};
  std::vector<FieldRow> resources{};
};

/// The outcome of the last question, command or breakpoint.
struct InspectorAnswer {
  std::uint64_t serial = 0;  ///< Counts the answers.
  std::string remark{};
  std::optional<InspectorQuestion> question{};
  std::vector<FieldChange> changes{};  ///< Of one tick, in their order.
};

struct InspectorReport {
  InspectorView view;  ///< The view that this report answers.
  std::int64_t tick = 0;
  TickRange reach{};
  bool in_match = false;
  std::string no_history_reason{};

  FieldRows rows{};
  std::vector<EntitySearchResult> matches{};
  std::vector<SystemStatus> systems{};
  std::vector<ArchetypeStatus> archetypes{};
  std::vector<FieldSeries> plots{};  ///< One for each plot in the view.
  std::vector<TickStep> steps{};     ///< Of the tick that is being stepped through.

  std::optional<float> progress{};  ///< From 0 to 1, while a question is being worked on.
  InspectorAnswer answer{};
};

/// Holds the latest report. Any thread.
class InspectorMailbox {
 public:
  void put(std::shared_ptr<const InspectorReport> report) {
    const std::scoped_lock lock(mutex_);
    latest_.swap(report);
  }

  /// Null if none has come since the last call.
  std::shared_ptr<const InspectorReport> take() {
    const std::scoped_lock lock(mutex_);
    return std::move(latest_);
  }

 private:
  std::mutex mutex_;  // Held only to move a pointer.
  std::shared_ptr<const InspectorReport> latest_;
};

/// The simulation's side of the interface. For the ticking thread, between ticks.
class InspectorService {
 public:
  virtual ~InspectorService() = default;

  /// Carries out the commands, and puts a report in the mailbox. Long work goes on in slices between later ticks of
  /// `loop`, with more reports. It may pause and seek.
  virtual void serve(Loop& loop, const std::shared_ptr<InspectorMailbox>& mailbox, const InspectorView& view,
                     std::span<const InspectorCommand> commands) = 0;

  /// Releases the loop, and everything that `serve` has set up.
  virtual void close() = 0;
};

}  // namespace tw::detail
