#include "inspector/search.hpp"

#include "world/world_field.hpp"

namespace tw::detail {
namespace {

std::unique_ptr<Probe> make_probe_of_history(Store& store, const FieldWatch& watch) {
  if (watch.trigger != WatchTrigger::becomes_nan) WorldField(store, watch.field).require_past(store);
  return make_probe(store, watch);
}

}  // namespace

Search::Search(Store& store, const FieldWatch& watch)
    : probe_(make_probe_of_history(store, watch)), backwards_(false) {}

Search::Search(Store& store, const InspectorQuestion& question) : up_to_(question.up_to) {
  using enum InspectorQuestion::Kind;
  const auto& [kind, field, up_to] = question;
  if (kind == who_changed) {
    probe_ = make_probe_of_history(store, {field});
    from_present_ = !up_to;
  } else if (kind == who_spawned || kind == who_despawned) {
    probe_ = make_life_probe(store, field.entity, kind == who_spawned ? LifeStage::alive : LifeStage::dead);
  } else {
    probe_ = make_nan_probe(store, field);
    backwards_ = false;
    reports_old_ = kind == first_nan;
  }
}

bool Search::advance(Resimulation& resimulation, Deadline deadline) {
  if (range_ && cursor_ && cursor_->progress.moment.tick >= resimulation.reach().oldest &&
      range_->newest <= resimulation.last_tick()) {
    resimulation.jump_to(*cursor_);
    probe_->start();
  } else {
    begin(resimulation);
  }
  for (bool first = true;; first = false) {
    const bool stretch_is_over = resimulation.tick() >= stretch_.newest;
    if (!found_.empty() && (stretch_is_over || !backwards_)) return true;
    if (stretch_is_over && (!backwards_ || !begin_stretch(resimulation))) return true;
    if (!first && std::chrono::steady_clock::now() >= deadline) break;
    run_tick(resimulation);
  }
  cursor_ = resimulation.engine().capture();
  resimulation.mark_unfinished();
  return false;
}

void Search::begin(Resimulation& resimulation) {
  const std::int64_t oldest = resimulation.reach().oldest;
  stop_at(from_present_ ? resimulation.present_tick() : resimulation.last_tick());
  range_ = {oldest, std::max(oldest, up_to_.value_or(oldest))};
  ticks_done_ = 0;
  found_.clear();
  if (backwards_) {
    stretch_ = {range_->newest, -1};  // An empty stretch, at which the first real one ends.
    return;
  }
  stretch_ = *range_;
  resimulation.go_to(oldest);
  if (std::exchange(reports_old_, false)) {
    probe_->after({ChangeSource::before_history});  // The probe has no baseline yet, so everything is new to it.
    found_ = probe_->finish(oldest);
  }
  if (found_.empty()) probe_->start();
}

/// Goes to the latest stretch before this one that may hold something. Returns false if there is none.
bool Search::begin_stretch(Resimulation& resimulation) {
  while (stretch_.oldest > resimulation.reach().oldest) {
    const Resimulation::RestorePoint from = resimulation.restore_point_up_to(stretch_.oldest - 1);
    const std::optional<Resimulation::RestorePoint> to = resimulation.restore_point_at(stretch_.oldest);
    stretch_ = {from.tick(), stretch_.oldest};
    if (!to || probe_->may_find_between(*from.state, *to->state)) {
      resimulation.jump_to(*from.state);
      probe_->start();
      return true;
    }
    ticks_done_ += stretch_.newest - stretch_.oldest;
  }
  return false;
}

void Search::run_tick(Resimulation& resimulation) {
  const auto look = [this](const StepDone& step) { probe_->after(step); };
  const StepObserver observer = look;
  resimulation.run_next(&observer);
  ++ticks_done_;
  std::vector<FieldChange> found = probe_->finish(resimulation.tick());
  if (const std::optional<ChangeSource> source = resimulation.load_restore_point();
      source && (backwards_ || found.empty())) {
    probe_->after({*source});
    std::ranges::move(probe_->finish(resimulation.tick()), std::back_inserter(found));
  }
  if (!found.empty()) found_ = std::move(found);
}

void Search::note_rewrite(std::int64_t tick) {
  if (range_ && tick <= range_->newest) range_.reset();
}

float Search::progress() const {
  if (!range_) return 0;
  return static_cast<float>(ticks_done_) / static_cast<float>(range_->newest - range_->oldest + 1);
}

}  // namespace tw::detail
