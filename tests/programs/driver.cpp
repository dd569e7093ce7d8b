#include "programs/driver.hpp"

#include <fmt/format.h>
#include <thread>

#include <tickwork/sim/inspector.hpp>

#include "programs/comparison.hpp"
#include "programs/edits.hpp"
#include "programs/inspector_checks.hpp"
#include "programs/model_parameters.hpp"
#include "programs/model_timeline.hpp"
#include "programs/setup.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

/// How long a job may take to answer or to stop. Only a failure waits for so long.
constexpr Duration patience = std::chrono::seconds(20);

SimulationOptions options_of(const Program& program) {
  const auto simd = static_cast<Simd>(program.simd);
  return {.threads = program.threads,
          .simd = is_supported(simd) ? simd : Simd::automatic,
          .inline_below = {},
          .history = program.past != Past::none,
          .history_budget = std::size_t{program.past == Past::tight_budget ? 2U : 256U} << 20,
          .check_repeatability = program.checked,
          .on_warning = [](std::string_view) {},
          .save_job_timeout = patience};
}

Message message_of(const model::Posted& posted) {
  static constexpr std::array keys{ButtonEvent{Key::space, false}, ButtonEvent{Key::space, true}};
  if (const bool* down = std::get_if<bool>(&posted.value)) return Message::of(keys[*down ? 1 : 0]);
  return std::visit([](const auto& value) { return Message::of(value); }, posted.value);
}

struct Poison {};

struct Saved {
  model::State state;
  double rate;
  std::set<Answer> answers;
};

/// Does each thing to a simulation and to the model, and compares the two.
class Driver {
 public:
  explicit Driver(const Program& program)
      : program_(program),
        sim_(options_of(program)),
        total_(sim_.add_resource(Total{})),
        diary_(sim_.add_resource(Diary{})),
        model_(engine_, first_state(), program.past != Past::none) {
    sim_.add_to_snapshots<Hp>();
    sim_.add_to_snapshots<Bag>();
    sim_.add_to_snapshots<Total>();
    sim_.add_system("spy",
                    [this](const Tick& tick, Events<Answer> answers) {
                      arrivals_[tick.number].assign(answers.begin(), answers.end());
                    },
                    {.serial = true});
    add_systems(sim_, program.systems, board_);
    sim_.add_system("fragile", [](Events<Poison> poison) {
      if (!poison.empty()) throw Error("poisoned");
    });
    add_systems(engine_, program.systems, board_);
    for (const Crowd& crowd : program.crowds) populate(sim_, crowd);
  }

  void act(const Action& action) {
    const auto [kind, a, b] = action;
    // clang-format off
    switch (kind) {
      case ActionKind::step: step(1 + static_cast<int>(b % 4 == 3 ? a % 25 : a % 4)); break;
      case ActionKind::publish: publish(a); break;
      case ActionKind::post: post({Order{a, std::string(b % 40, 'o')}}); break;
      case ActionKind::press: post({a % 2 == 0}); break;
      case ActionKind::edit: edit(a, b); break;
      case ActionKind::write_resource: write_resource(a); break;
      case ActionKind::seek: seek(tick_in_reach(a, 0)); break;
      case ActionKind::step_back: step_back(1 + a % 4); break;
      case ActionKind::correct: correct(tick_in_reach(a, 1), b); break;
      case ActionKind::roll_back: roll_back(a, b); break;
      case ActionKind::save: save(); break;
      case ActionKind::load: load(); break;
      case ActionKind::record: record(); break;
      case ActionKind::stop_recording: stop_recording(); break;
      case ActionKind::replay: replay(); break;
      case ActionKind::set_threads: sim_.set_threads(1 + static_cast<int>(a % 4)); break;
      case ActionKind::set_rate: set_rate(30.0 * (1 + a % 3)); break;
      case ActionKind::fail: fail(); break;
      case ActionKind::toggle_gate: board_.set_gate(a % 2 == 0); break;
      case ActionKind::inspect: check_inspector(sim_, model_, a, b); break;
      case ActionKind::edit_field: edit_field(a, b); break;
      case ActionKind::undo_edit: undo_edit(); break;
    }
    // clang-format on
    check();
  }

  /// Plays what was recorded to its end, and waits for every job.
  void finish() {
    stop_recording();
    while (model_.replaying() || model_.present() < model_.newest()) step(1);
    step(1);
    check();
    require(board_.only_these_run(model_.awaited(), patience), "the jobs that were given up have stopped");
    collect_answers();
    for (const auto& [question, starts] : board_.starts())
      require(model_.asked().contains(question) && starts <= model_.asked().at(question), "each job starts once");
    for (auto& [snapshot, state] : held_) compare(*snapshot, state);

    if (!recorded_) return;
    for (replay(); model_.replaying(); check()) step(1);
    check();
  }

 private:
  model::State first_state() const {
    model::State state;
    for (const Crowd& crowd : program_.crowds) populate(state.world, crowd);
    return state;
  }

  void check() {
    compare(sim_, model_.now());
    require(total_.value == model_.now().world.total.value && diary_.entries == model_.now().world.diary.entries,
            "the resources are right");
    require(sim_.replaying() == model_.replaying(), "the replay has as many ticks");
    const std::uint64_t hash = sim_.state_hash();
    require(hashes_.emplace(model_.now().serial_number, hash).first->second == hash, "one state has one hash");
    require(sim_.reach().newest == model_.newest(), "history reaches as far ahead");
    if (!edit_is_unnoticed_) compare_notices();
  }

  /// New notices have an order, and withdrawals have none.
  void compare_notices() {
    std::vector<model::Notice> heard;
    sim_.notices().drain_events(INT64_MAX, [&](const NoticeEvent& event) {
      heard.push_back({event.tick, event.message.as<Sound>().value_or(Sound{}), event.withdrawn});
    });
    const auto split = [](const std::vector<model::Notice>& notices) {
      std::pair<std::vector<model::Notice>, std::multiset<model::Notice>> parts;
      for (const model::Notice& notice : notices)
        notice.withdrawn ? void(parts.second.insert(notice)) : parts.first.push_back(notice);
      return parts;
    };
    require(split(heard) == split(model_.take_notices()), "the notices are right");
  }

  void step(int count) {
    sim_.step(count);
    model_.step(count, [this](std::int64_t tick) { return arrivals_[tick]; });
    edit_is_unnoticed_ = edit_is_unnoticed_ && count == 0;
  }

  void collect_answers() {
    board_.set_gate(true);
    const std::set<Answer> awaited = model_.awaited();
    const auto deadline = std::chrono::steady_clock::now() + patience;
    const auto is_awaited = [this](const Answer& answer) { return model_.awaited().contains(answer); };
    for (; std::ranges::any_of(awaited, is_awaited); std::this_thread::yield()) {
      require(std::chrono::steady_clock::now() < deadline, "every job answers");
      step(1);
    }
  }

  void publish(std::uint32_t place) {
    std::pair held(sim_.publish(), model_.now());
    compare(*held.first, held.second);
    if (held_.size() > place % 3) {
      compare(*held_[place % 3].first, held_[place % 3].second);
      held_[place % 3] = std::move(held);
    } else {
      held_.push_back(std::move(held));
    }
  }

  void post(const model::Posted& posted) {
    sim_.input().post(message_of(posted));
    model_.post(posted);
  }

  void edit(std::uint32_t subject, std::uint32_t roll) {
    if (model_.replaying()) return;
    const auto change = [&](auto& world) {
      if (subject % 32 == 31) build_chain(world, 200 + roll % 200);
      with_subjects(subject % std::uint32_t{subject_names.size()},
                    [&]<class A, class B>() { edit_at_random<A, B>(world, roll); });
    };
    change(static_cast<World&>(sim_));
    change(model_.now().world);
    note_edit();
  }

  void edit_field(std::uint32_t subject, std::uint32_t value) {
    std::vector<model::Row*> rows = model_.now().world.rows();
    std::erase_if(rows, [](model::Row* row) { return !row->find<Bag>() || row->find<Bag>()->items.empty(); });
    if (model_.replaying() || rows.empty()) return;
    const Entity entity = rows[subject % rows.size()]->id;
    Inspector(sim_).edit({entity, "Bag.items[0]"}, std::to_string(value));
    model_.post({model::FieldEdit{entity, value}});
    step(1);
  }

  void undo_edit() {
    const std::int64_t present = model_.present();
    for (std::int64_t tick = present; !model_.replaying() && tick > oldest() && !model_.edited_since(tick); --tick) {
      std::vector<model::Posted> rest;
      for (const model::Posted& posted : model_.input_of(tick).messages) {
        if (!std::holds_alternative<model::FieldEdit>(posted.value)) rest.push_back({posted.value});
      }
      if (rest.size() == model_.input_of(tick).messages.size()) continue;
      require(Inspector(sim_).undo_edit(), "an edit can be undone");
      model_.correct(tick, rest);
      model_.seek(model_.newest());
      model_.seek(present);
      return;
    }
  }

  void write_resource(std::uint32_t way) {
    if (model_.replaying()) return;
    model::World& world = model_.now().world;
    if (way % 3 == 2) {
      for (Diary* diary : {&diary_, &world.diary}) diary->entries.emplace_back();
    } else {
      for (Total* total : {way % 3 == 0 ? &total_ : &sim_.resource<Total>(), &world.total}) ++total->value;
    }
    note_edit();
  }

  void note_edit() {
    model_.note_edit();
    edit_is_unnoticed_ = true;
  }

  /// How far back history reaches depends on its budget, which the model does not count.
  std::int64_t oldest() {
    if (program_.past == Past::tight_budget) sim_.seek(model_.present());
    return sim_.reach().oldest;
  }

  /// At least `margin` after the oldest, even if that is past the newest.
  std::int64_t tick_in_reach(std::uint32_t roll, int margin) {
    const std::int64_t first = oldest() + margin;
    return first + roll % std::max<std::int64_t>(model_.newest() - first + 1, 1);
  }

  void seek(std::int64_t tick) {
    sim_.seek(tick);
    model_.seek(tick);
    edit_is_unnoticed_ = false;
  }

  void step_back(std::uint32_t count) {
    for (; count > 0 && model_.present() > oldest(); --count) seek(model_.present() - 1);
  }

  /// Adds an order to a tick's input, leaves it as it is, or replaces it.
  void correct(std::int64_t tick, std::uint32_t roll) {
    if (model_.replaying() || tick <= oldest() || tick > model_.newest() || model_.edited_since(tick)) return;
    MessageList input;
    std::vector<model::Posted> messages;
    if (roll % 4 < 2) {
      input = sim_.input_of(tick);
      for (const model::Posted& posted : model_.input_of(tick).messages) messages.push_back({posted.value});
    }
    if (roll % 2 == 0) input.push_back(message_of(messages.emplace_back(model::Posted{Order{roll / 4}})));
    sim_.correct_input(tick, input);
    model_.correct(tick, messages);
  }

  /// As netcode does: corrects some recent ticks, and returns to the present by seeking or by stepping.
  void roll_back(std::uint32_t depth, std::uint32_t roll) {
    const std::int64_t present = model_.present();
    for (std::int64_t tick = present - depth % 8; tick <= present; tick += 1 + depth % 3)
      correct(tick, roll_for(tick, roll));
    if (roll % 4 == 3) {
      step(static_cast<int>(present - model_.present()));
    } else {
      seek(present);
    }
  }

  /// Makes a tick throw half way, and recovers. A tight budget may have left no past to recover from.
  void fail() {
    if (program_.past != Past::kept || model_.replaying()) return;
    sim_.post(Poison{});
    try {
      sim_.step();
    } catch (const Error& error) {
      if (!std::string_view(error.what()).ends_with("poisoned")) throw;
    }
    model_.fail_a_tick();
    seek(model_.present());
  }

  void set_rate(double rate) {
    sim_.set_tick_rate(rate);
    model_.set_rate(rate);
  }

  void save() {
    const bool was_open = board_.set_gate(true);  // It waits for the jobs.
    sim_.save(folder_ / "save");
    board_.set_gate(was_open);
    saved_ = {model_.now(), model_.next_rate(), model_.pending_answers()};
  }

  void load() {
    if (!saved_) return;
    sim_.load(folder_ / "save");
    model_.load(saved_->state, saved_->answers);
    model_.set_rate(saved_->rate);
  }

  void record() {
    stop_recording();
    sim_.record(folder_ / "draft");
    model_.record();
  }

  void stop_recording() {
    if (!model_.recording()) return;
    sim_.stop_recording();
    std::filesystem::rename(folder_ / "draft", folder_ / "recording");
    recorded_ = model_.stop_recording();
  }

  void replay() {
    if (!recorded_) stop_recording();
    if (!recorded_) return;
    sim_.replay(folder_ / "recording");
    model_.replay(*recorded_);
  }

  const Program& program_;
  ScratchFolder folder_;
  JobBoard board_;
  std::map<std::int64_t, std::vector<Answer>> arrivals_;
  Simulation sim_;
  Total& total_;
  Diary& diary_;
  model::Engine engine_;
  model::Timeline model_;

  std::vector<std::pair<SnapshotRef, model::State>> held_;
  std::map<int, std::uint64_t> hashes_;
  std::optional<Saved> saved_;
  std::optional<model::Recording> recorded_;
  bool edit_is_unnoticed_ = false;  // What an edit has undone is withdrawn when history is next used.
};

}  // namespace

std::string first_difference(const Program& program) {
  std::size_t done = 0;
  try {
    Driver driver(program);
    for (; done < program.actions.size(); ++done) driver.act(program.actions[done]);
    driver.finish();
  } catch (const std::exception& error) {
    return fmt::format("after {} of {} actions: {}", done, program.actions.size(), error.what());
  }
  return {};
}

}  // namespace tw::test
