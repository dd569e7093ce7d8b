#include "peer/predictor.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/profiler.hpp>

namespace tw::net::detail {
namespace {

// The bytes that each tick and each entry count for, besides their values.
constexpr std::size_t memory_overhead = 128;

}  // namespace

Predictor::Predictor(Game& game, std::int64_t tick, int prediction, NetworkStatus& stats)
    : game_(game),
      prediction_(prediction),
      stats_(stats),
      first_(tick),
      last_(game.options.last_tick.value_or(INT64_MAX)),
      settled_(tick),
      hashes_(game),
      checked_(tick) {}

void Predictor::add_entry(Entry entry) {
  game_.check(entry);
  add_unrun_bytes(entry.value.size());
  arriving_.push_back(std::move(entry));
}

void Predictor::add_tick() {
  add_unrun_bytes(0);
  // The host neither drops nor reorders a player's input, though it may put it in a later tick.
  for (const Entry& entry : arriving_) {
    if (expected_.empty() || entry != expected_.front().entry) continue;
    expected_cost_ -= cost_of(entry);
    expected_.pop_front();
  }
  arrived_.push_back(std::exchange(arriving_, {}));
}

void Predictor::expect(TimedEntry input) {
  expected_cost_ += cost_of(expected_.emplace_back(std::move(input)).entry);
  if (expected_cost_ > 4 * max_waiting_input)
    throw MatchError(Cause::bad_data, "the host cannot be followed: it leaves this player's input out of its ticks");
}

void Predictor::start() {
  game_.replica.confirm(first_);
  hashes_.add();
}

void Predictor::add_unrun_bytes(std::size_t bytes) {
  unrun_bytes_ += bytes + memory_overhead;
  if (unrun_bytes_ <= max_unrun_bytes) return;
  throw MatchError(
      Cause::dropped,
      fmt::format("this machine cannot keep up with the host: {} MiB of input, for {} ticks, waits to be run",
                  max_unrun_bytes >> 20, arrived_.size()));
}

bool Predictor::can_advance() const {
  const std::int64_t next = game_.present() + 1;
  if (!has_begun() || next > last_ || mismatch_) return false;
  return next <= confirmed() || (next <= confirmed() + prediction_ && next != failed_prediction_);
}

void Predictor::advance() {
  const std::int64_t next = game_.present() + 1;
  roll_back();
  run_to(next);
  settle();
}

void Predictor::finish() {
  roll_back();
  run_to(last_);
  game_.sim.seek(last_);
  if (!hashes_.find(last_)) hashes_.add();
  settle();
}

/// Rolls the world back to just before the first tick that ran with entries which have turned out to be wrong.
void Predictor::roll_back() {
  const std::int64_t present = game_.present();
  for (std::int64_t tick = settled_ + 1; tick <= std::min(settled_ + std::ssize(ran_with_), last_); ++tick) {
    Entries entries = entries_of(tick);
    Entries& old = ran_with_[tick - settled_ - 1];
    if (entries == old) continue;
    game_.sim.correct_input(tick, game_.messages_of(entries));
    hashes_.erase_from(tick);
    old = std::move(entries);
  }
  game_.replica.confirm(std::min(confirmed(), last_));
  if (game_.present() == present) return;
  ++stats_.rollbacks;
  stats_.rollback_depth = static_cast<int>(present - game_.present());
  stats_.max_rollback_depth = std::max(stats_.max_rollback_depth, stats_.rollback_depth);
}

/// A prediction may reach a state that the real match never has, so a system that throws in a predicted tick does not
/// end the match.
void Predictor::run_to(std::int64_t tick) {
  while (game_.present() < tick) {
    const std::int64_t in_history = settled_ + std::ssize(ran_with_);
    const std::int64_t stop =
        std::min({tick, hashes_.next_after(game_.present()), std::max(in_history, game_.present() + 1)});
    try {
      run_range(stop);
    } catch (const Error&) {
      if (game_.present() < confirmed() || game_.present() == stop) throw;
      failed_prediction_ = game_.present() + 1;
      game_.sim.seek(game_.present());
      return;
    }
    if (hashes_.is_due()) hashes_.add();
  }
}

/// Runs up to `tick`, either by resimulating ticks that are in history or by running one new tick.
void Predictor::run_range(std::int64_t tick) {
  if (tick <= settled_ + std::ssize(ran_with_)) {
    TICKWORK_ZONE("rollback");
    game_.sim.seek(tick);
    return;
  }
  Entries entries = entries_of(tick);
  game_.sim.tick(game_.messages_of(entries));
  ran_with_.push_back(std::move(entries));
}

/// Drops the entries of ticks that are now known to be right, and compares their hashes with the host's.
void Predictor::settle() {
  for (const std::int64_t end = std::min({confirmed(), game_.present(), last_}); settled_ < end; ++settled_) {
    unrun_bytes_ -= memory_overhead;
    for (const Entry& entry : arrived_.front()) unrun_bytes_ -= entry.value.size() + memory_overhead;
    arrived_.pop_front();
    ran_with_.pop_front();
  }
  while (!mismatch_ && !host_hashes_.empty() && host_hashes_.begin()->first <= settled_) {
    const auto [tick, hash] = *host_hashes_.begin();
    host_hashes_.erase(tick);
    const HashLog::Hashed* own = hashes_.find(tick);
    if (own && short_hash(own->hashes) != hash) mismatch_ = {tick, *own};
    if (own && !mismatch_) checked_ = tick;
    hashes_.erase_up_to(tick - 1);
  }
}

Entries Predictor::entries_of(std::int64_t tick) const {
  if (tick <= confirmed()) return arrived_[tick - settled_ - 1];
  Entries predicted;
  for (const TimedEntry& input : expected_) {
    if (std::max(input.tick, confirmed() + 1) == tick) predicted.push_back(input.entry);
  }
  return predicted;
}

}  // namespace tw::net::detail
