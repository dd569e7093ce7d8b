#include "outputs/background_jobs.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <tickwork/runtime/detail/float_mode.hpp>
#include <tickwork/runtime/detail/system.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/jobs.hpp>

#include "current_error.hpp"

namespace tw::detail {

BackgroundJobs::~BackgroundJobs() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  changed_.notify_all();
  for (Entry& entry : running_) entry.stop.request_stop();
}

JobId BackgroundJobs::start(JobRequest request, const std::string& system) {
  enqueue({++last_id_, std::move(request.work), system, request.unanswered});
  return last_id_;
}

void BackgroundJobs::start(const DueJob& job) {
  const auto finish = [work = job.work()](const std::stop_token&, FunctionRef<void(Message)>) { work->finish(); };
  enqueue({.id = no_job, .job = finish, .stop = job.work()->stop});
}

void BackgroundJobs::add_answer(Message answer) {
  const std::scoped_lock lock(mutex_);
  done_.emplace_back(Entry{++last_id_}).result.push_back(answer);
  any_done_ = true;
}

void BackgroundJobs::copy_answers(FunctionRef<bool(JobId)> is_included, FunctionRef<bool(TypeId)> has_reader,
                                  Duration patience, MessageList& answers) {
  const auto counts = [is_included](const Entry& entry) {
    return entry.id != no_job && !entry.stop.stop_requested() && is_included(entry.id);
  };
  const auto is_awaited = [&](const Entry& entry) { return counts(entry) && !has_reader(entry.unanswered); };
  const Duration limit = std::min<Duration>(patience, std::chrono::years(1));  // So that the deadline cannot overflow.
  std::unique_lock lock(mutex_);
  finished_.wait_for(lock, limit, [&] {
    return std::ranges::none_of(waiting_, is_awaited) && std::ranges::none_of(running_, is_awaited);
  });
  for (const std::list<Entry>* entries : {&done_, &failed_, &running_, &waiting_}) {
    for (const Entry& entry : *entries) {
      if (counts(entry)) answers.push_back(entries == &done_ ? entry.result[0] : Message(entry.unanswered, &entry));
    }
  }
}

void BackgroundJobs::move_results_to(TickInput& input) {
  if (!any_done_) return;
  const std::scoped_lock lock(mutex_);
  for (const Entry& entry : done_) input.add(entry.result[0], entry.id);
  done_.clear();
  any_done_ = false;
}

void BackgroundJobs::throw_if_one_failed() {
  if (!any_failed_) return;
  const std::scoped_lock lock(mutex_);
  any_failed_ = failed_.size() > 1;
  if (failed_.empty()) return;
  const Entry entry = std::move(failed_.front());
  failed_.pop_front();
  throw Error(fmt::format("a background job of system '{}' failed: {}", entry.system, entry.failure));
}

void BackgroundJobs::requeue_results(const TickInput& input) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < input.jobs.size(); ++i) {
    if (input.jobs[i] != no_job) done_.emplace_back(Entry{input.jobs[i]}).result.push_back(input.messages[i]);
  }
  any_done_ = !done_.empty();
}

void BackgroundJobs::cancel(FunctionRef<bool(JobId)> which) {
  const auto is_cancelled = [which](const Entry& entry) { return entry.id != no_job && which(entry.id); };
  const std::scoped_lock lock(mutex_);
  for (std::list<Entry>* entries : {&waiting_, &done_, &failed_}) entries->remove_if(is_cancelled);
  for (Entry& entry : running_) {
    if (is_cancelled(entry)) entry.stop.request_stop();
  }
  add_thread_if_needed();
}

void BackgroundJobs::enqueue(Entry entry) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(entry));
  add_thread_if_needed();
  // Waking a thread takes microseconds, so a tick wakes only one, and each that takes a job wakes the next.
  if (waiting_.size() == 1) changed_.notify_one();
}

/// Jobs may block on files, so even a small machine gets a few threads. Up to a limit, cancelled jobs that are still
/// running do not count; otherwise jobs that ignore their stop token would hold up the rest.
void BackgroundJobs::add_thread_if_needed() {
  constexpr std::size_t most_stragglers = 32;
  static const auto most_jobs = static_cast<std::size_t>(std::max(4, available_threads()));
  const auto stragglers = static_cast<std::size_t>(
      std::ranges::count_if(running_, [](const Entry& entry) { return entry.stop.stop_requested(); }));
  const std::size_t needed =
      std::min(waiting_.size() + running_.size(), most_jobs + std::min(stragglers, most_stragglers));
  while (threads_.size() < needed) threads_.emplace_back([this] { work(); });
}

void BackgroundJobs::work() {
  os::set_thread_name("tw background");
  os::set_priority(os::thread_id(), os::Priority::lowest);
  const StandardFloatMode standard;
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
    if (closing_) return;
    const auto entry = waiting_.begin();
    running_.splice(running_.end(), waiting_, entry);
    if (!waiting_.empty()) changed_.notify_one();
    lock.unlock();
    try {
      std::exchange(entry->job, {})(entry->stop.get_token(), [&](Message result) { entry->result.push_back(result); });
    } catch (...) {
      entry->failure = current_error();
    }
    lock.lock();
    finished_.notify_all();
    if (entry->id == no_job || entry->stop.stop_requested()) {
      running_.erase(entry);
    } else if (entry->result.empty()) {
      failed_.splice(failed_.end(), running_, entry);
      any_failed_ = true;
    } else {
      done_.splice(done_.end(), running_, entry);
      any_done_ = true;
    }
  }
}

}  // namespace tw::detail
