// Taking ticks from a recording.
#include "time/timekeeper.hpp"

namespace tw::detail {

void Timekeeper::start_replay(std::unique_ptr<Replay> replay) {
  adopt(replay->read_start());
  if (replay->is_open() || !replay->player().done()) replay_ = std::move(replay);
  watch_for_edits();
}

void Timekeeper::close_replay() {
  if (!replay_) return;
  replay_.reset();
  start_new_future();
}

bool Timekeeper::replaying() const {
  const std::optional<ReplayProgress> progress = replay_progress();
  return progress ? !progress->at_end() : has_replay();
}

void Timekeeper::seek_replay(std::int64_t played, const std::function<bool()>& is_cancelled) {
  const std::optional<ReplayProgress> progress = replay_progress();
  if (!progress) return;  // A loop's request may come after the replay was closed.
  played = std::clamp<std::int64_t>(played, 0, progress->length);
  sync_edits();
  const auto [oldest, newest] = reach();
  std::int64_t reached = 0;
  if (replay_->is_edited() || played < replay_->position_of(oldest)) {
    start_replay(replay_->restarted());
  } else {
    reached = std::min(played, replay_->position_of(newest));
    seek(replay_->tick_at(reached));
  }
  for (; reached < played && replaying() && !(is_cancelled && is_cancelled()); ++reached) tick({});
}

void Timekeeper::run_replayed_tick() {
  try {
    play_next();
  } catch (...) {
    replay_.reset();
    throw;
  }
  if (replay_->is_open() || !replay_->player().done()) return;
  replay_.reset();
  finished_ = true;
}

void Timekeeper::play_next() {
  const auto make_jump = [this] {
    const std::optional<State> state = replay_->take_jump();
    if (state) jump_to(*state);
    return state.has_value();
  };
  const bool jumped = make_jump();
  const TickInput& input = replay_->player().next_input();
  run(input, Cause::replayed);
  if (history_) history_->add_tick(input);
  if (history_ && jumped && replay_->is_open()) {
    history_->restart();  // On a timeline, the position of a jump belongs to the state before it.
    note_rewrite(0);
  }
  replay_->advance();
  if (replay_->player().done()) make_jump();
}

}  // namespace tw::detail
