#include "outputs/outputs.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>

#include <tickwork/sim/random.hpp>

namespace tw::detail {
namespace {

/// What a tick emitted before, by key. Its next run claims the items that it requests again.
template <class T>
class Unclaimed {
 public:
  void add(std::uint64_t key, T item) { items_.emplace(key, std::move(item)); }

  /// Removes and returns the first item with this key. A job with no key matches nothing.
  std::optional<T> claim(std::optional<std::uint64_t> key) {
    const auto found = key ? items_.lower_bound(*key) : items_.end();
    if (found == items_.end() || found->first != key) return std::nullopt;
    return items_.extract(found).mapped();
  }

  const std::multimap<std::uint64_t, T>& left() const { return items_; }

 private:
  std::multimap<std::uint64_t, T> items_;
};

std::uint64_t key_of(Message notice) { return hash_of_value(notice.type(), notice.bytes()); }

JobKey key_of(const Effects::Job& job) {
  if (!job.request.key) return std::nullopt;
  return mix(*job.request.key ^ std::hash<std::string>()(*job.system)) + job.request.due.value_or(0);
}

}  // namespace

void Outputs::begin_tick(Cause cause) {
  if (recorder_ && (cause != Cause::seeking || next_tick_is_fresh())) recorder_->begin_tick();
}

void Outputs::end_tick(const TickInput& input, Cause cause) {
  const std::int64_t tick = engine_.present();
  const bool fresh = tick > last_settled_;
  if (recorder_ && (cause != Cause::seeking || fresh)) recorder_->end_tick(input, fresh, confirmed_);
  if (!fresh) {
    log_->reuse_due_jobs(tick, engine_.new_due_jobs());
    return;
  }

  last_settled_ = tick;
  const TickOutput nothing;
  const TickOutput& before = log_ ? log_->at(tick).output : nothing;
  const MessageList& notices = hold_back_notices();
  release_held_notices();
  release_notices(before, notices);
  std::vector<TickOutput::Job> jobs = release_jobs(before.jobs, cause);
  std::vector<TickOutput::Due> due_jobs = release_due_jobs(before.due_jobs);
  if (log_)
    log_->set_output(tick, {notices, std::move(jobs), std::move(due_jobs), engine_.effects().answer_bytes,
                            engine_.progress().moment.time});
}

void Outputs::change_input(std::int64_t tick, TickInput input) {
  if (recorder_) recorder_->correct(tick, input.messages);
  log_->set_input(tick, std::move(input));
  last_settled_ = std::min(last_settled_, tick - 1);
}

void Outputs::confirm(std::optional<std::int64_t> tick) {
  confirmed_ = tick;
  release_held_notices();
  if (recorder_ && tick) recorder_->confirm(*tick);
}

void Outputs::drop_future() {
  held_.erase(held_.upper_bound(engine_.present()), held_.end());
  std::vector<JobId> undone;
  for (auto entry = log_->all().upper_bound(engine_.present()); entry != log_->all().end(); ++entry) {
    const auto& [input, output] = entry->second;
    for (std::size_t i = 0; i < output.notices.size(); ++i)
      notices_.withdraw({entry->first, output.time}, output.notices[i]);
    for (const TickOutput::Job& job : output.jobs) undone.push_back(job.id);
    // A job that was requested in the past must still deliver its result. The others are cancelled below.
    jobs_.requeue_results(input);
  }
  std::ranges::sort(undone);
  jobs_.cancel([&](JobId job) { return std::ranges::binary_search(undone, job); });
  if (recorder_) recorder_->drop_future();
  last_settled_ = engine_.present();
}

MessageList Outputs::pending_answers(Duration patience) {
  MessageList answers;
  std::set<JobId> future_jobs;
  const TickLog no_log;
  const TickLog::ByTick& ticks = (log_ ? *log_ : no_log).all();
  for (auto entry = ticks.upper_bound(engine_.present()); entry != ticks.end(); ++entry) {
    const auto& [input, output] = entry->second;
    for (const TickOutput::Job& job : output.jobs) future_jobs.insert(job.id);
    for (std::size_t i = 0; i < input.jobs.size(); ++i) {
      if (input.jobs[i] != no_job && !future_jobs.contains(input.jobs[i])) answers.push_back(input.messages[i]);
    }
  }
  jobs_.copy_answers([&](JobId job) { return !future_jobs.contains(job); },
                     [this](TypeId type) { return engine_.schedule().has_reader(type); }, patience, answers);
  return answers;
}

void Outputs::note_edit() {
  if (recorder_) recorder_->note_break();
}

void Outputs::restart() {
  jobs_.cancel([](JobId) { return true; });
  confirmed_.reset();
  held_.clear();
  notices_.make_all_due();
  if (recorder_) recorder_->note_break();
  last_settled_ = engine_.present();
}

void Outputs::start_recording(const std::filesystem::path& file, const FileInfo& info) {
  recorder_ = std::make_unique<Recorder>(file, info, engine_);
}

void Outputs::stop_recording() {
  if (recorder_) std::exchange(recorder_, {})->finish();
}

void Outputs::throw_if_recording_failed() {
  if (recorder_ && recorder_->failed()) stop_recording();
}

/// Holds the notices that the present tick may not send yet, replacing any that it held before. Returns the rest.
const MessageList& Outputs::hold_back_notices() {
  const MessageList& notices = engine_.effects().notices;
  if (held_types_.empty() || !confirmed_) return notices;
  const std::int64_t tick = engine_.present();
  held_.erase(tick);
  if (tick <= *confirmed_) return notices;
  not_held_.clear();
  const auto held = [&]() -> MessageList& {
    return held_.try_emplace(tick, HeldNotices{engine_.progress().moment.time}).first->second.notices;
  };
  for (std::size_t i = 0; i < notices.size(); ++i)
    (std::ranges::count(held_types_, notices[i].type()) > 0 ? held() : not_held_).push_back(notices[i]);
  return not_held_;
}

void Outputs::release_held_notices() {
  while (!held_.empty() && held_.begin()->first <= std::min(confirmed_.value_or(last_settled_), last_settled_)) {
    const auto held = held_.extract(held_.begin());
    const auto& [time, notices] = held.mapped();
    for (std::size_t i = 0; i < notices.size(); ++i) notices_.push({held.key(), time}, notices[i]);
  }
}

void Outputs::release_notices(const TickOutput& earlier, const MessageList& asked) {
  const MessageList& before = earlier.notices;
  Unclaimed<Message> sent;
  for (std::size_t i = 0; i < before.size(); ++i) sent.add(key_of(before[i]), before[i]);
  std::vector<bool> stands(before.empty() ? 0 : asked.size());
  for (std::size_t i = 0; i < stands.size(); ++i) stands[i] = sent.claim(key_of(asked[i])).has_value();

  for (const auto& [key, notice] : sent.left()) notices_.withdraw({engine_.present(), earlier.time}, notice);
  for (std::size_t i = 0; i < asked.size(); ++i) {
    if (before.empty() || !stands[i]) notices_.push(engine_.progress().moment, asked[i]);
  }
}

std::vector<TickOutput::Job> Outputs::release_jobs(std::span<const TickOutput::Job> before, Cause cause) {
  Unclaimed<JobId> started;
  std::vector<JobId> undone;
  for (const auto& [key, id] : before) key ? started.add(*key, id) : undone.push_back(id);

  std::vector<TickOutput::Job> jobs;
  for (Effects::Job& job : engine_.effects().jobs) {
    if (job.request.due) continue;
    if (confirmed_) {
      engine_.warnings()->give(fmt::format(
          "system '{}' starts a job whose result reaches each peer of a networked game in another tick: use start_due",
          *job.system));
    }
    const JobKey key = key_of(job);
    std::optional<JobId> id = started.claim(key);
    if (!id) id = cause == Cause::replayed ? no_job : jobs_.start(std::move(job.request), *job.system);
    jobs.push_back({key, *id});
  }

  for (const auto& [key, id] : started.left()) undone.push_back(id);
  withdraw_jobs(std::move(undone));
  return jobs;
}

/// Jobs with a due tick run in a replay too. Unclaimed ones stop when the log drops its reference to them.
std::vector<TickOutput::Due> Outputs::release_due_jobs(std::span<const TickOutput::Due> before) {
  Unclaimed<DueJobRef> begun;
  for (const auto& [key, job] : before) {
    if (key) begun.add(*key, job);
  }
  std::vector<TickOutput::Due> jobs;
  for (const Effects::Job& asked : engine_.effects().jobs) {
    if (!asked.request.due) continue;
    const JobKey key = key_of(asked);
    DueJobRef& job = engine_.new_due_jobs()[jobs.size()];
    if (const std::optional<DueJobRef> same = begun.claim(key); same && (*same)->type() == job->type()) {
      job = *same;
    } else {
      jobs_.start(*job);
    }
    jobs.push_back({key, job});
  }
  return jobs;
}

/// Cancels jobs, and removes their results from the input of the ticks that received them.
void Outputs::withdraw_jobs(std::vector<JobId> jobs) {
  if (jobs.empty()) return;
  std::ranges::sort(jobs);
  const auto is_withdrawn = [&](JobId job) { return job != no_job && std::ranges::binary_search(jobs, job); };
  jobs_.cancel(is_withdrawn);

  for (auto entry = log_->all().upper_bound(engine_.present()); entry != log_->all().end(); ++entry) {
    const TickInput& input = entry->second.input;
    if (std::ranges::none_of(input.jobs, is_withdrawn)) continue;
    TickInput rest{input.new_rate};
    for (std::size_t i = 0; i < input.jobs.size(); ++i) {
      if (!is_withdrawn(input.jobs[i])) rest.add(input.messages[i], input.jobs[i]);
    }
    change_input(entry->first, std::move(rest));
  }
}

}  // namespace tw::detail
