#include "programs/model_timeline.hpp"

namespace tw::test::model {
namespace {

/// What is left of `all` once each of `others` has taken out its first equal.
template <class T>
std::vector<T> without(std::vector<T> all, const std::vector<T>& others) {
  for (const T& other : others) {
    if (const auto found = std::ranges::find(all, other); found != all.end()) all.erase(found);
  }
  return all;
}

}  // namespace

Timeline::Timeline(const Engine& engine, const State& start, bool keeps_history)
    : engine_(engine), keeps_history_(keeps_history) {
  load(start);
}

double Timeline::next_rate() const {
  if (requested_rate_ != 0 && !replaying()) return requested_rate_;
  if (newest() > present()) return input_of(present() + 1).rate;
  if (!replaying()) return now_.rate;
  return std::ranges::find_if(playing_, [](const Take& take) { return !take.inputs.empty(); })->inputs[0].rate;
}

bool Timeline::edited_since(std::int64_t tick) const {
  return std::any_of(ticks_.lower_bound(tick), ticks_.end(), [](const auto& entry) { return entry.second.edited; });
}

void Timeline::step_through(std::int64_t tick, const Engine::Observer& observe) {
  State state = state_at(tick - 1);
  engine_.run_tick(state, input_of(tick), observe);
  observe({ChangeSource::app}, state_at(tick).world);
}

void Timeline::set_rate(double rate) {
  requested_rate_ = 0;
  if (rate != next_rate()) requested_rate_ = rate;
}

void Timeline::step(int count, const Arrivals& arrivals) {
  for (bool stop = false; count > 0 && !stop; --count) stop = run_next(arrivals);
}

void Timeline::fail_a_tick() {
  posted_.clear();
  requested_rate_ = 0;
  drop_future();
  start_take_if_needed();
}

void Timeline::seek(std::int64_t tick) {
  const std::int64_t direct = is_in_take() ? std::min(tick, last_recorded()) : tick;
  now_ = ticks_.at(std::min(direct, valid_until_)).state;
  while (present() < tick) redo();
}

void Timeline::correct(std::int64_t tick, std::vector<Posted> messages) {
  for (const Posted& old : input_of(tick).messages) {
    if (!old.from_a_job) continue;
    const auto listed = std::ranges::find(messages, Posted{old.value});
    *(listed == messages.end() ? messages.emplace(listed) : listed) = old;
  }
  if (messages != input_of(tick).messages) set_input(tick, messages);
  if (present() >= tick) seek(tick - 1);
}

void Timeline::note_edit() {
  drop_future();
  now_.serial_number = ++states_made_;
  ticks_.at(present()).state = now_;
  ticks_.at(present()).edited = true;
  take_is_over_ = true;
}

std::set<Answer> Timeline::pending_answers() const {
  std::set<Answer> coming = awaited_;
  for (std::int64_t tick = present() + 1; tick <= newest(); ++tick) {
    for (const Posted& posted : input_of(tick).messages) {
      if (posted.from_a_job) coming.insert(std::get<Answer>(posted.value));
    }
  }
  std::erase_if(coming, [this](const Answer& answer) { return answer.tick > present(); });
  return coming;
}

void Timeline::load(const State& state, const std::set<Answer>& coming) {
  now_ = state;
  now_.world.forget_blends();
  ticks_ = {{present(), {now_}}};
  valid_until_ = present();
  requested_rate_ = 0;
  awaited_ = coming;
  playing_.clear();
  take_is_over_ = true;
}

void Timeline::record() {
  recording_ = {{now_}};
  take_is_over_ = false;
}

Recording Timeline::stop_recording() {
  if (take_is_over_) recording_.push_back({now_});
  for (Take& take : recording_) take.inputs.resize(take.settled);
  return std::exchange(recording_, {});
}

void Timeline::replay(const Recording& recording) {
  load(recording[0].start);
  playing_ = recording;
  finish_takes();
}

bool Timeline::run_next(const Arrivals& arrivals) {
  std::vector<Posted> messages = std::exchange(posted_, {});
  if (replaying()) requested_rate_ = 0;
  const bool has_new_input = !replaying() && (!messages.empty() || requested_rate_ != 0);
  if (has_new_input || newest() == present())
    return replaying() ? run_replayed() : run_live(std::move(messages), arrivals);
  return redo();
}

bool Timeline::redo() {
  if (present() == valid_until_) return run_afresh(true);
  record_next();
  const Entry& next = ticks_.at(present() + 1);
  now_ = next.state;
  take_is_over_ = take_is_over_ || next.edited;
  return next.effects.stop;
}

bool Timeline::run_live(std::vector<Posted> messages, const Arrivals& arrivals) {
  drop_future();
  for (const Answer& answer : arrivals(present() + 1)) {
    if (awaited_.erase(answer) == 0) throw Error("an answer came that nobody waits for");
    messages.push_back({answer, true});
  }
  ticks_[present() + 1].input = {requested_rate_ == 0 ? now_.rate : std::exchange(requested_rate_, 0), messages};
  return run_afresh(true);
}

bool Timeline::run_replayed() {
  while (playing_[0].inputs.empty()) replay({playing_.begin() + 1, playing_.end()});
  TickInput& input = ticks_[present() + 1].input = playing_[0].inputs.at(0);
  playing_[0].inputs.pop_front();
  for (Posted& posted : input.messages) posted.from_a_job = false;
  const bool stop = run_afresh(false);
  finish_takes();
  return stop || !replaying();
}

/// Runs the next tick, whose input is set, and lets out the difference from what that tick did before.
bool Timeline::run_afresh(bool starts_jobs) {
  record_next();
  const std::int64_t tick = valid_until_ = present() + 1;
  Entry& entry = ticks_.at(tick);
  const Effects old = std::exchange(entry.effects, engine_.run_tick(now_, entry.input));
  now_.serial_number = ++states_made_;
  entry.state = now_;

  withdraw(tick, {without(old.sounds, entry.effects.sounds), without(old.questions, entry.effects.questions)});
  for (const Sound& sound : without(entry.effects.sounds, old.sounds)) notices_.push_back({tick, sound});
  for (const Answer& question : without(entry.effects.questions, old.questions)) {
    if (!starts_jobs) continue;
    awaited_.insert(question);
    ++asked_[question];
  }
  valid_until_ = tick;
  if (!keeps_history_) ticks_.erase(tick - 1);
  return entry.effects.stop;
}

void Timeline::withdraw(std::int64_t tick, const Effects& effects) {
  for (const Sound& sound : effects.sounds) notices_.push_back({tick, sound, true});
  for (const Answer& question : effects.questions) {
    awaited_.erase(question);
    for (std::int64_t later = tick + 1; later <= newest(); ++later) {
      const std::vector<Posted> left = without(input_of(later).messages, {{question, true}});
      if (left != input_of(later).messages) set_input(later, left);
    }
  }
}

void Timeline::drop_future() {
  if (recording() && present() < last_recorded()) take_is_over_ = true;
  while (newest() > present()) {
    const auto dropped = ticks_.extract(newest());
    for (const Posted& posted : dropped.mapped().input.messages) {
      if (posted.from_a_job) awaited_.insert(std::get<Answer>(posted.value));
    }
    withdraw(dropped.key(), dropped.mapped().effects);
  }
  valid_until_ = present();
}

void Timeline::set_input(std::int64_t tick, const std::vector<Posted>& messages) {
  ticks_.at(tick).input.messages = messages;
  valid_until_ = std::min(valid_until_, tick - 1);
  if (!recording() || take_is_over_ || tick > last_recorded()) return;
  Take& take = recording_.back();
  take_is_over_ = tick <= take.start.moment.tick;
  if (take_is_over_) return;
  take.inputs[tick - take.start.moment.tick - 1].messages = messages;
  take.settled = std::min(take.settled, tick - take.start.moment.tick - 1);
}

bool Timeline::is_in_take() const {
  return recording() && !take_is_over_ && present() >= recording_.back().start.moment.tick &&
         present() <= last_recorded();
}

void Timeline::start_take_if_needed() {
  if (recording() && !is_in_take()) recording_.push_back({now_});
  take_is_over_ = false;
}

void Timeline::record_next() {
  start_take_if_needed();
  if (!recording()) return;
  Take& take = recording_.back();
  if (present() == last_recorded()) take.inputs.push_back(input_of(present() + 1));
  take.settled = std::max(take.settled, present() + 1 - take.start.moment.tick);
}

/// Ends the replay if no tick is left, in the state that the recorded run ended in.
void Timeline::finish_takes() {
  if (std::ranges::any_of(playing_, [](const Take& take) { return !take.inputs.empty(); })) return;
  if (playing_.size() > 1) load(State(playing_.back().start));
  playing_.clear();
}

std::int64_t Timeline::last_recorded() const {
  return recording_.back().start.moment.tick + std::ssize(recording_.back().inputs);
}

}  // namespace tw::test::model
