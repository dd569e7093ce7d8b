// The model's time: it keeps a whole copy of the state for every tick, and follows the rules of docs/time.md.
#pragma once

#include <deque>
#include <set>

#include "programs/model_engine.hpp"

namespace tw::test::model {

struct Notice {
  std::int64_t tick = 0;
  Sound sound{};
  bool withdrawn = false;

  auto operator<=>(const Notice&) const = default;
};

/// Ticks that follow from one state. A recording is a list of these, with a jump between each two.
struct Take {
  State start;
  std::deque<TickInput> inputs{};
  std::int64_t settled = 0;  ///< How many of the inputs have run since they were last corrected.
};
using Recording = std::deque<Take>;

class Timeline {
 public:
  /// Gives the answers that reached a new tick. When they come is the one thing that the model cannot know.
  using Arrivals = std::function<std::vector<Answer>(std::int64_t tick)>;

  Timeline(const Engine& engine, const State& start, bool keeps_history);

  State& now() { return now_; }
  std::int64_t present() const { return now_.moment.tick; }
  std::int64_t newest() const { return ticks_.rbegin()->first; }
  const TickInput& input_of(std::int64_t tick) const { return ticks_.at(tick).input; }
  double next_rate() const;

  /// The ticks after it have not been run since a correction.
  std::int64_t newest_settled() const { return valid_until_; }
  State& state_at(std::int64_t tick) { return ticks_.at(tick).state; }

  /// Runs a tick again on a copy. Its last step is the app's.
  void step_through(std::int64_t tick, const Engine::Observer& observe);

  bool replaying() const { return !playing_.empty(); }
  bool recording() const { return !recording_.empty(); }
  bool edited_since(std::int64_t tick) const;

  /// The jobs that have yet to answer, and how often each was ever asked for.
  const std::set<Answer>& awaited() const { return awaited_; }
  const std::map<Answer, int>& asked() const { return asked_; }
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

  void post(const Posted& posted) { posted_.push_back(posted); }
  void set_rate(double rate);
  void step(int count, const Arrivals& arrivals);

  /// A new tick throws, and the app seeks back to the present.
  void fail_a_tick();
  void seek(std::int64_t tick);
  void correct(std::int64_t tick, std::vector<Posted> messages);

  /// Call it once `now()` has been changed.
  void note_edit();

  /// The answers that are still to come to the questions up to the present, which a save holds.
  std::set<Answer> pending_answers() const;

  void load(const State& state, const std::set<Answer>& coming = {});
  void record();
  Recording stop_recording();
  void replay(const Recording& recording);

 private:
  struct Entry {
    State state;
    TickInput input{};
    Effects effects{};
    bool edited = false;
  };

  bool run_next(const Arrivals& arrivals);
  bool redo();
  bool run_live(std::vector<Posted> messages, const Arrivals& arrivals);
  bool run_replayed();
  bool run_afresh(bool starts_jobs);
  void withdraw(std::int64_t tick, const Effects& effects);
  void drop_future();
  void set_input(std::int64_t tick, const std::vector<Posted>& messages);
  bool is_in_take() const;
  void start_take_if_needed();
  void record_next();
  void finish_takes();
  std::int64_t last_recorded() const;

  const Engine& engine_;
  bool keeps_history_;
  State now_;
  int states_made_ = 0;
  std::map<std::int64_t, Entry> ticks_;
  std::int64_t valid_until_ = 0;  // Later states come from before a correction.
  std::vector<Posted> posted_;
  double requested_rate_ = 0;
  std::vector<Notice> notices_;
  std::set<Answer> awaited_;
  std::map<Answer, int> asked_;
  Recording recording_;
  bool take_is_over_ = false;
  Recording playing_;
};

}  // namespace tw::test::model
