#include "time/history.hpp"

#include <fmt/format.h>
#include <limits>

#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

namespace tw::detail {
namespace {

constexpr std::int64_t no_tick = std::numeric_limits<std::int64_t>::max();

}  // namespace

TickRange History::reach() const {
  if (keyframes_.all().empty()) return {engine_.present(), engine_.present()};
  return {keyframes_.all().begin()->first, newest_};
}

void History::restart() {
  keyframes_ = {};
  log_ = {};
  needed_.reset();
  thinned_to_ = newest_ = engine_.present();
  keep_present();
}

void History::drop_future() {
  newest_ = engine_.present();
  keyframes_.erase_from(newest_ + 1);
  log_.erase_after(newest_);
}

void History::add_tick(const TickInput& input) {
  newest_ = engine_.present();
  log_.set_input(newest_, input);
  corrections_.add_tick();
  keep_present_if_due();
  thin_out();
  fit_budget();
}

void History::add_edit() {
  keyframes_.erase_from(engine_.present());
  keep_present(true);
}

bool History::redo(RunTick run) {
  const std::int64_t next = engine_.present() + 1;
  run(log_.at(next).input);
  if (const auto& [tick, keyframe] = keyframes_.at_or_before(next); tick == next && keyframe.edited) {
    engine_.restore(keyframe.state);
    return true;
  }
  keep_present_if_due();
  return false;
}

void History::seek(std::int64_t tick, RunTick run) {
  if (keyframes_.all().empty()) return;
  if (tick != engine_.present() - 1) {
    go_to(tick, run);
    return;
  }

  // A step of one tick back is most likely part of a rewind. Resimulating from a keyframe for each step would cost half
  // an interval a tick, so the ticks on the way are kept, and used up one by one.
  const auto& [passed, keyframe] = keyframes_.at_or_before(engine_.present());
  if (passed == engine_.present() && passed % interval != 0 && !keyframe.edited) keyframes_.erase(passed);
  const std::size_t state_bytes = keyframes_.all().begin()->second.bytes;
  const auto room = static_cast<std::int64_t>(std::min<std::size_t>(budget_ / 4 / state_bytes, 2 * interval));
  if (room == 2 * interval) prefetch_keyframes(tick, run);
  go_to(tick, tick - std::min(room, interval), run);
}

void History::drop_states_from(std::int64_t tick) {
  for (auto keyframe = keyframes_.all().lower_bound(tick); keyframe != keyframes_.all().end(); ++keyframe) {
    if (!keyframe->second.edited) continue;
    throw Error(
        fmt::format("the input of tick {} cannot be corrected, as the world was changed directly after tick {}: "
                    "post commands to make such changes",
                    tick, keyframe->first));
  }
  keyframes_.erase_from(tick);
}

void History::go_to(std::int64_t tick, RunTick run) { go_to(tick, no_tick, run); }

void History::go_to(std::int64_t tick, std::int64_t keep_each_from, RunTick run) {
  const auto& [start, keyframe] = keyframes_.at_or_before(tick);
  if (engine_.failed() || engine_.present() > tick || engine_.present() < start) engine_.restore(keyframe.state);
  while (engine_.present() < tick) {
    redo(run);
    if (engine_.present() >= keep_each_from) keep_present();
  }
}

/// During a rewind, prepares the interval before the one that is being used up, at twice the speed, so that no step
/// back has to resimulate a whole interval.
void History::prefetch_keyframes(std::int64_t tick, RunTick run) {
  std::int64_t end = tick + 1;  // The first of the ticks that are kept one by one.
  while (keyframes_.all().contains(end - 1)) --end;
  if (end > tick || tick - end >= interval || end == reach().oldest) return;
  const std::int64_t nearest = keyframes_.at_or_before(end - 1).first;
  go_to(std::clamp(nearest + 2, end - interval, end - 1), end - interval, run);
}

/// The tick from which every second one has a keyframe. Those keyframes may take half the budget.
std::int64_t History::dense_from() const {
  if (corrections_.length() == 0 || keyframes_.all().empty()) return newest_ + 1;
  const auto affordable = static_cast<std::int64_t>(budget_ / keyframes_.all().rbegin()->second.bytes);
  return newest_ + 1 - std::min(corrections_.length(), affordable);
}

void History::keep_present_if_due() {
  const std::int64_t tick = engine_.present();
  if (tick % interval == 0) {
    keep_present();
  } else if (tick % 2 == 0 && tick >= dense_from()) {
    thinned_to_ = std::min(thinned_to_, tick);
    keep_present();
  }
}

/// Drops the keyframes that corrections are no longer likely to reach.
void History::thin_out() {
  const std::int64_t end = dense_from();
  const Keyframes::ByTick& all = keyframes_.all();
  for (auto next = all.lower_bound(std::exchange(thinned_to_, end)); next != all.end() && next->first < end;) {
    const auto& [tick, keyframe] = *next++;
    if (tick % interval != 0 && !keyframe.edited && tick != reach().oldest) keyframes_.erase(tick);
  }
}

void History::keep_present(bool edited) {
  if (keyframes_.all().contains(engine_.present())) return;
  TICKWORK_ZONE("keyframe");
  keyframes_.add(engine_.capture(), edited);
  fit_budget();
}

void History::fit_budget() {
  const Moment present = engine_.progress().moment;
  const Keyframes::ByTick& all = keyframes_.all();
  log_.erase_up_to(reach().oldest);
  while (bytes() > budget_) {
    const std::int64_t oldest = all.begin()->first;
    const Moment second_oldest = all.size() > 1 ? std::next(all.begin())->second.state.progress.moment : present;
    if (needed_ && (all.size() == 1 || second_oldest.tick > std::min(*needed_, present.tick))) return;
    const bool oldest_can_go = all.size() > 1 ? second_oldest.tick <= present.tick : newest_ == present.tick;
    const bool oldest_should_go = needed_ || present.time - second_oldest.time >= span_ || log_.bytes() > budget_ / 2;
    std::optional<std::int64_t> victim;
    if (!oldest_can_go || !oldest_should_go) victim = keyframes_.least_needed(present.tick, newest_, dense_from());
    if (!victim && !oldest_can_go) return;  // All that is left is needed to get from here to the newest tick.
    keyframes_.erase(victim.value_or(oldest));
    log_.erase_up_to(reach().oldest);
  }
}

}  // namespace tw::detail
