#include "inspector/session.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/loop.hpp>

#include "current_error.hpp"

namespace tw::detail {
namespace {

/// How long the ticking thread works on a query before it returns to the game, and how often it reports progress.
constexpr Duration slice_length = std::chrono::milliseconds(8);
constexpr Duration progress_period = std::chrono::milliseconds(100);

/// Gives `kept` one value for each key of `wanted`, reusing the values that it already has.
template <class Key, class Value>
void sync_with(std::vector<std::pair<Key, Value>>& kept, const std::vector<Key>& wanted, const auto& make) {
  std::vector<std::pair<Key, Value>> old = std::exchange(kept, {});
  for (const Key& key : wanted) {
    const auto found = std::ranges::find(old, key, &std::pair<Key, Value>::first);
    kept.emplace_back(key, found == old.end() ? make(key) : std::move(found->second));
  }
}

std::string nothing_found(const InspectorQuestion& question, TickRange reach) {
  constexpr std::array outcomes{"Nothing changed {}", "Nothing spawned {}", "Nothing despawned {}", "No number was NaN",
                                "No number became NaN"};
  return fmt::format(fmt::runtime(outcomes.at(static_cast<std::size_t>(question.kind))), to_string(question.field)) +
         fmt::format(" from tick {} to {}.", reach.oldest,
                     std::max(reach.oldest, question.up_to.value_or(reach.newest)));
}

}  // namespace

void Session::serve(std::shared_ptr<InspectorMailbox> mailbox, const InspectorView& view,
                    std::span<const InspectorCommand> commands) {
  mailbox_ = std::move(mailbox);
  view_ = view;
  attempt([this] { time_.borrow_history(); });
  follow_view();
  for (const InspectorCommand& command : commands)
    attempt([&] { std::visit([this](const auto& each) { execute(each); }, command); });
  send_report();
}

/// Returns whether it succeeded.
bool Session::attempt(FunctionRef<void()> action) {
  try {
    action();
    return true;
  } catch (...) {
    answer(current_error());
    return false;
  }
}

void Session::follow_view() {
  engine_.timed() = view_.systems;
  sync_with(breakpoints_, view_.breakpoints, [this](const FieldWatch& watch) {
    const auto on_hit = [this](const FieldChange& change) {
      answer(in_match() ? "A match cannot pause, but a breakpoint was met." : "Paused at a breakpoint.", {change});
    };
    Breakpoint breakpoint;
    attempt([&] { breakpoint = inspector_.break_when(watch, on_hit); });
    return breakpoint;
  });
  sync_with(plots_, view_.plots, [this](const FieldPath& field) {
    std::unique_ptr<Plot> plot;
    attempt([&] { plot = std::make_unique<Plot>(engine_.store(), field); });
    return plot;
  });
  plots_are_unfinished_ = false;
  for (const auto& [field, plot] : plots_) plots_are_unfinished_ |= plot && !plot->is_whole(time_.settled_reach());
}

void Session::execute(const InspectorQuestion& question) {
  search_ = std::make_unique<Search>(engine_.store(), question);
  question_ = question;
  if (question.kind == InspectorQuestion::Kind::who_changed)
    question_.up_to = question.up_to.value_or(engine_.present());
  // A prediction may be corrected in every tick, and the search would then never end.
  if (const std::optional<std::int64_t> confirmed = time_.confirmed()) {
    search_->stop_at(*confirmed);
  } else {
    loop_.set_paused(true);
  }
}

void Session::execute(const CancelQuestion& /*cancel*/) { search_.reset(); }

void Session::execute(const EditField& edit) {
  inspector_.edit(edit.field, edit.value);
  answer({});
  if (const LoopStatus status = loop_.status(); !status.paused && status.time_scale > 0) return;
  time_.start_new_future();  // Otherwise the step would replay the old future, and the edit would wait.
  loop_.step(1);
}

void Session::execute(const UndoEdit& /*undo*/) {
  answer(inspector_.undo_edit() ? "The last edit is undone." : "History holds no edit up to this tick.");
}

void Session::work() {
  const Deadline now = std::chrono::steady_clock::now();
  if (search_ && !attempt([&] { advance_search(now + slice_length); })) search_.reset();
  if (!search_ && !attempt([&] { advance_plots(now + slice_length); })) {
    for (auto& [field, plot] : plots_) plot.reset();
    plots_are_unfinished_ = false;
  }
  if (!has_work() || now >= next_report_) send_report();
}

void Session::advance_search(Deadline deadline) {
  bool finished = false;
  Resimulation::run(engine_, time_,
                    [&](Resimulation& resimulation) { finished = search_->advance(resimulation, deadline); });
  if (!finished) return;
  const std::vector<FieldChange> found = std::exchange(search_, nullptr)->found();
  answer(found.empty() ? nothing_found(question_, time_.settled_reach()) : "", found, question_);
}

void Session::advance_plots(Deadline deadline) {
  if (!plots_are_unfinished_) return;
  Resimulation::run(engine_, time_, [&](Resimulation& resimulation) {
    plots_are_unfinished_ = std::ranges::any_of(
        plots_, [&](const auto& kept) { return kept.second && !kept.second->advance(resimulation, deadline); });
  });
}

/// Sets the answer, and seeks to the tick of the changes, if there are any.
void Session::answer(std::string remark, std::vector<FieldChange> changes, std::optional<InspectorQuestion> question) {
  if (!changes.empty() && !in_match()) {
    loop_.set_paused(true);
    loop_.seek(changes.back().tick);
  }
  answer_ = {answer_.serial + 1, std::move(remark), std::move(question), std::move(changes)};
}

void Session::note_new_tick() {
  for (const auto& [field, plot] : plots_) {
    if (plot) plot->sample(engine_.present());
  }
}

void Session::note_rewrite(std::int64_t tick) {
  for (const auto& [field, plot] : plots_) {
    if (plot) plot->note_rewrite(tick);
  }
  if (search_) search_->note_rewrite(tick);
  if (view_.step && tick <= view_.step->tick) stepped_.reset();
}

std::string Session::why_no_history() const {
  if (time_.usable_history()) return {};
  if (!time_.has_history()) return time_.why_not_to_borrow();
  return "History is empty: the world may be larger than SimulationOptions::history_budget.";
}

void Session::send_report() {
  auto report = std::make_shared<InspectorReport>(
      InspectorReport{view_, engine_.present(), time_.settled_reach(), in_match(), why_no_history()});
  attempt([&] {
    if (view_.step && (!stepped_ || stepped_->first != view_)) {
      stepped_.emplace(view_, SteppedRows{});  // So that a step which throws is tried only once.
      stepped_->second = rows_after_step(inspector_, view_, *view_.step);
    }
    const SteppedRows rows = view_.step && stepped_ ? stepped_->second : SteppedRows{rows_of(inspector_, view_)};
    std::tie(report->rows, report->steps) = std::tie(rows.rows, rows.steps);
    if (!view_.search.empty()) report->matches = inspector_.find(view_.search, InspectorView::max_matches);
    if (view_.systems) report->systems = inspector_.systems(view_.entity);
    if (view_.archetypes) report->archetypes = inspector_.archetypes();
  });
  for (const auto& [field, plot] : plots_) report->plots.push_back(plot ? plot->series() : FieldSeries{});
  if (search_) report->progress = search_->progress();
  report->answer = answer_;
  mailbox_->put(std::move(report));
  next_report_ = std::chrono::steady_clock::now() + progress_period;
}

}  // namespace tw::detail
