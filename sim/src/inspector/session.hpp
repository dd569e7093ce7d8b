#pragma once

#include <tickwork/sim/inspector.hpp>

#include "inspector/field_rows.hpp"
#include "inspector/plot.hpp"

namespace tw::detail {

/// Serves an inspector's window for as long as that is open. A user's mistake becomes a remark, and never ends the run.
class Session {
 public:
  Session(Inspector inspector, Engine& engine, Timekeeper& time, Loop& loop)
      : inspector_(inspector), engine_(engine), time_(time), loop_(loop) {}

  void serve(std::shared_ptr<InspectorMailbox> mailbox, const InspectorView& view,
             std::span<const InspectorCommand> commands);

  /// Whether a search or a plot is unfinished. `work` then does a slice of it.
  bool has_work() const { return search_ != nullptr || plots_are_unfinished_; }
  void work();

  void note_new_tick();
  void note_rewrite(std::int64_t tick);

 private:
  template <class Key, class Value>
  using Kept = std::vector<std::pair<Key, Value>>;

  bool in_match() const { return time_.confirmed().has_value(); }
  bool attempt(FunctionRef<void()> action);
  void execute(const InspectorQuestion& question);
  void execute(const CancelQuestion& cancel);
  void execute(const EditField& edit);
  void execute(const UndoEdit& undo);
  void follow_view();
  void advance_search(Deadline deadline);
  void advance_plots(Deadline deadline);
  void answer(std::string remark, std::vector<FieldChange> changes = {},
              std::optional<InspectorQuestion> question = {});
  std::string why_no_history() const;
  void send_report();

  Inspector inspector_;
  Engine& engine_;
  Timekeeper& time_;
  Loop& loop_;
  std::shared_ptr<InspectorMailbox> mailbox_;
  Deadline next_report_{};

  InspectorView view_;
  Kept<FieldWatch, Breakpoint> breakpoints_;      // Null for a watch that was refused.
  Kept<FieldPath, std::unique_ptr<Plot>> plots_;  // Null for a field that was refused.
  bool plots_are_unfinished_ = false;
  InspectorQuestion question_;
  std::unique_ptr<Search> search_;
  InspectorAnswer answer_;
  // Cached, so that the tick is not run again for each report.
  std::optional<std::pair<InspectorView, SteppedRows>> stepped_;
};

}  // namespace tw::detail
