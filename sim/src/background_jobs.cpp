#include "background_jobs.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/detail/thread_setup.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/jobs.hpp>

#include "current_error.hpp"

namespace tw::detail {

BackgroundJobs::~BackgroundJobs() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void BackgroundJobs::start(BackgroundJob job, const std::string& system, std::int64_t tick) {
  // Jobs may block on files, so even a small machine gets a few threads.
  static const auto most_threads = static_cast<std::size_t>(std::max(4, available_threads()));
  const std::scoped_lock lock(mutex_);
  waiting_.push_back({std::move(job), system, tick});
  if (threads_.size() < std::min(waiting_.size() + running_.size(), most_threads)) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
  changed_.notify_one();
}

void BackgroundJobs::hand_results_to(TickInput& input) {
  if (!any_done_) return;
  const std::scoped_lock lock(mutex_);
  if (const auto failed = std::ranges::find_if(done_, [](const Entry& entry) { return entry.result.empty(); });
      failed != done_.end()) {
    const Entry entry = std::move(*failed);
    done_.erase(failed);
    throw Error(fmt::format("a background job of system '{}' failed: {}", entry.system, entry.failure));
  }
  for (const Entry& entry : done_) {
    input.messages.push_back(entry.result[0]);
    input.asked_in.push_back(entry.asked_in);
  }
  done_.clear();
  any_done_ = false;
}

void BackgroundJobs::offer_again(Message result, std::int64_t asked_in) {
  const std::scoped_lock lock(mutex_);
  done_.emplace_back(Entry{{}, {}, asked_in}).result.push_back(result);
  any_done_ = true;
}

void BackgroundJobs::forget_after(std::int64_t tick) {
  const auto undone = [tick](const Entry& entry) { return entry.asked_in > tick; };
  const std::scoped_lock lock(mutex_);
  waiting_.remove_if(undone);
  done_.remove_if(undone);
  for (Entry& entry : running_) entry.wanted = entry.wanted && !undone(entry);
}

void BackgroundJobs::work(const std::stop_token& stop) {
  set_up_thread("tw background", ThreadRole::background);
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const auto entry = waiting_.begin();
    running_.splice(running_.end(), waiting_, entry);
    lock.unlock();
    try {
      std::exchange(entry->job, {})(stop, [&](Message result) { entry->result.push_back(result); });
    } catch (...) {
      entry->failure = current_error();
    }
    lock.lock();
    if (entry->wanted) {
      done_.splice(done_.end(), running_, entry);
      any_done_ = true;
    } else {
      running_.erase(entry);
    }
  }
}

}  // namespace tw::detail
