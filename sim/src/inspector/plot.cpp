#include "inspector/plot.hpp"

namespace tw::detail {

Plot::Plot(Store& store, const FieldPath& field) : store_(&store), field_(store, field) {
  field_.require_number("be plotted");
  field_.require_past(store);
}

void Plot::sample(std::int64_t tick) {
  if (samples_.empty()) first_ = tick;
  if (tick < first_ || tick > end()) return;
  if (tick == end()) samples_.emplace_back();
  const std::optional<ValueView> view = field_.view_in(*store_);
  const bool is_number = view && unwrapped(*view).is_number();
  samples_[tick - first_] = {true, is_number ? std::optional(unwrapped(*view).number()) : std::nullopt};
}

void Plot::note_rewrite(std::int64_t tick) {
  if (tick < end()) samples_.resize(std::max<std::int64_t>(tick - first_, 0));
  if (cursor_ && cursor_->progress.moment.tick >= tick) cursor_.reset();
}

bool Plot::is_whole(TickRange reach) {
  if (reach.oldest < first_ && !samples_.empty()) samples_.insert(samples_.begin(), first_ - reach.oldest, {});
  if (reach.oldest > first_)
    samples_.erase(samples_.begin(), samples_.begin() + (std::min(reach.oldest, end()) - first_));
  first_ = reach.oldest;
  samples_.resize(reach.newest - reach.oldest + 1);
  return std::ranges::all_of(samples_, &Sample::taken);
}

bool Plot::advance(Resimulation& resimulation, Deadline deadline) {
  is_whole(resimulation.reach());
  for (std::int64_t missing = end() - 1; missing >= first_; --missing) {
    if (samples_[missing - first_].taken) continue;
    const State& restore_point = *resimulation.restore_point_up_to(missing).state;
    const std::int64_t left_at = cursor_ ? cursor_->progress.moment.tick : -1;
    resimulation.jump_to(cursor_ && left_at > restore_point.progress.moment.tick && left_at <= missing ? *cursor_
                                                                                                       : restore_point);
    sample(resimulation.tick());
    while (resimulation.tick() < missing) {
      resimulation.run_next();
      sample(resimulation.tick());
      if (std::chrono::steady_clock::now() < deadline) continue;
      cursor_ = resimulation.engine().capture();
      resimulation.mark_unfinished();
      return false;
    }
  }
  cursor_.reset();
  return true;
}

FieldSeries Plot::series() const {
  FieldSeries series{first_};
  series.values.reserve(samples_.size());
  for (const Sample& sample : samples_) series.values.push_back(sample.value);
  return series;
}

}  // namespace tw::detail
