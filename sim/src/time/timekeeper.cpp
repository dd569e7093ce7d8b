#include "time/timekeeper.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

#include "time/repeat_check.hpp"

namespace tw::detail {

/// While one lives, what happens to the world is our own doing. What was done to it before has been noted.
class Timekeeper::Unwatched {
 public:
  explicit Unwatched(Timekeeper& keeper) : keeper_(keeper) { keeper_.take_note_of_edits(); }
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;
  ~Unwatched() {
    if (keeper_.history_ || keeper_.recorder_) keeper_.engine_.store().edits.start();
  }

 private:
  Timekeeper& keeper_;
};

Timekeeper::Timekeeper(Engine& engine, NoticeQueue& notices, const SimulationOptions& options)
    : engine_(engine), notices_(notices), check_repeatability_(options.check_repeatability) {
  if (options.history) history_ = std::make_unique<History>(engine, options.history_budget, options.history_span);
}

Timekeeper::~Timekeeper() {
  try {
    stop_recording();
  } catch (...) {  // NOLINT(bugprone-empty-catch): whoever wants to hear of a failure calls `stop_recording`
  }
}

void Timekeeper::settle() { const Unwatched unwatched(*this); }

void Timekeeper::tick(const MessageList& posted, bool mend_controls) {
  const Unwatched unwatched(*this);
  finished_ = false;
  if (player_) wanted_rate_ = 0;
  const bool has_news = !player_ && (!posted.empty() || wanted_rate_ != 0);
  if (!has_news && history_ && history_->has_future()) {
    history_->redo();
  } else if (player_) {
    run_replayed_tick();
  } else {
    run_live_tick(posted, mend_controls);
  }
  controls_reader_.advance(controls_, posted);
  finished_ = finished_ || engine_.effects().stop;
}

double Timekeeper::next_rate() const {
  double rate = wanted_rate_;
  if (history_ && history_->has_future()) {
    if (rate == 0 || player_) rate = history_->input_of(engine_.present() + 1).new_rate;
  } else if (player_) {
    rate = player_->input().new_rate;
  }
  return rate == 0 ? engine_.progress().rate : rate;
}

void Timekeeper::set_rate(double rate) {
  tick_length(rate);  // Throws if it is out of range.
  wanted_rate_ = 0;
  if (rate != next_rate()) wanted_rate_ = rate;
}

TickRange Timekeeper::reach() const {
  return history_ ? history_->reach() : TickRange{engine_.present(), engine_.present()};
}

void Timekeeper::seek(std::int64_t tick) {
  const Unwatched unwatched(*this);
  if (tick == engine_.present() && !engine_.failed()) return;
  History& history = history_with(reach().oldest, tick);
  note_jump();
  history.seek(tick);
}

const MessageList& Timekeeper::input_of(std::int64_t tick) const {
  return history_with(reach().oldest + 1, tick).input_of(tick).messages;
}

void Timekeeper::correct_input(std::int64_t tick, const MessageList& messages) {
  const Unwatched unwatched(*this);
  if (player_) throw Error("input cannot be corrected during a replay");
  history_with(reach().oldest + 1, tick).correct(tick, messages);
  if (recorder_) recorder_->note_break();
  note_jump();
}

void Timekeeper::record(std::unique_ptr<Recorder> recorder) {
  const Unwatched unwatched(*this);
  recorder_ = std::move(recorder);
}

void Timekeeper::stop_recording() {
  if (!recorder_) return;
  const Unwatched unwatched(*this);
  std::exchange(recorder_, {})->finish();
}

void Timekeeper::replay(std::unique_ptr<Player> player, const State& start) {
  adopt(start);
  if (!player->done()) player_ = std::move(player);
}

void Timekeeper::adopt(const State& state) {
  const Unwatched unwatched(*this);
  const bool was_whole = !engine_.failed();
  const State before = engine_.capture();
  try {
    engine_.restore(state);
  } catch (...) {
    if (was_whole) engine_.restore(before);
    throw;
  }
  player_.reset();
  wanted_rate_ = 0;
  start_afresh();
}

void Timekeeper::take_note_of_edits() {
  const std::size_t parts = engine_.schedule().systems().size() + engine_.store().resources().size();
  if (parts != parts_) {
    if (history_) engine_.require_capturable("history");
    if (recorder_) engine_.require_capturable("a recording");
    if (check_repeatability_) engine_.require_capturable("the check of repeatability");
  }
  const bool edited = engine_.store().edits.stop();
  if (engine_.failed() || (!edited && parts == parts_)) return;

  if (recorder_) recorder_->note_break();
  if (history_) start_new_future();
  if (std::exchange(parts_, parts) != parts) {
    if (history_) history_->restart();  // The past would not run the same with them.
  } else if (history_) {
    history_->add_edit();
  }
}

void Timekeeper::run_live_tick(const MessageList& posted, bool mend_controls) {
  if (history_) start_new_future();
  input_.clear();
  input_.new_rate = wanted_rate_;
  if (jumped_ && mend_controls) InputReader::add_difference(engine_.input(), controls_, input_.messages);
  for (std::size_t i = 0; i < posted.size(); ++i) input_.messages.push_back(posted[i]);
  background_.hand_results_to(input_);
  jumped_ = false;
  wanted_rate_ = 0;

  run_new_tick(input_);
  for (Effects::Job& job : engine_.effects().jobs)
    background_.start(std::move(job.work), *job.system, engine_.present());
}

void Timekeeper::run_replayed_tick() {
  std::unique_ptr<Player> player = std::move(player_);  // So that an exception ends the replay.
  if (const std::optional<State> state = player->take_jump()) {
    engine_.restore(*state);
    start_afresh();
  }
  run_new_tick(player->input());
  player->advance();
  finished_ = player->done();
  if (!finished_) player_ = std::move(player);
}

void Timekeeper::run_new_tick(const TickInput& input) {
  if (recorder_) recorder_->before_tick();
  if (check_repeatability_) {
    run_tick_twice(engine_, input);
  } else {
    engine_.run_tick(input);
  }
  if (history_) history_->add_tick(input);
  const MessageList& notices = engine_.effects().notices;
  for (std::size_t i = 0; i < notices.size(); ++i) notices_.push(engine_.present(), notices[i]);
  if (recorder_ && !recorder_->add_tick(input)) std::exchange(recorder_, {})->finish();  // Which throws the cause.
}

/// A job that was asked for in the past must still come back, even if it did so in the future that is dropped.
void Timekeeper::start_new_future() {
  if (!history_->has_future()) return;
  background_.forget_after(engine_.present());
  history_->drop_future([this](const TickInput& input) {
    const std::size_t first = input.messages.size() - input.asked_in.size();
    for (std::size_t i = 0; i < input.asked_in.size(); ++i) {
      if (input.asked_in[i] <= engine_.present()) background_.offer_again(input.messages[first + i], input.asked_in[i]);
    }
  });
}

/// The engine has been given a state that does not follow from the one before.
void Timekeeper::start_afresh() {
  background_.forget_after(-1);
  if (history_) history_->restart();
  if (recorder_) recorder_->note_break();
  note_jump();
}

void Timekeeper::note_jump() {
  notices_.make_all_due();
  jumped_ = true;
  finished_ = false;
}

/// Throws unless there is a history, and `tick` is from `first` to its newest.
History& Timekeeper::history_with(std::int64_t first, std::int64_t tick) const {
  if (!history_)
    throw Error(fmt::format("tick {} is out of reach with no history: set SimulationOptions::history", tick));
  if (tick >= first && tick <= reach().newest) return *history_;
  throw Error(
      fmt::format("tick {} is out of reach: history holds ticks {} to {}", tick, reach().oldest, reach().newest));
}

}  // namespace tw::detail
