#include "background_jobs.hpp"

#include <fmt/core.h>

#include <tickwork/runtime/detail/thread_setup.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/jobs.hpp>

#include "current_error.hpp"

namespace tw::detail {

BackgroundJobs::~BackgroundJobs() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void BackgroundJobs::start(BackgroundJob job, const std::string& system) {
  // Jobs may block on files, so even a small machine gets a few threads.
  static const auto max_threads = static_cast<std::size_t>(std::max(4, available_threads()));
  const std::scoped_lock lock(mutex_);
  waiting_.push_back({std::move(job), system});
  if (waiting_.size() > idle_threads_ && threads_.size() < max_threads) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    ++idle_threads_;
  }
  changed_.notify_one();
}

void BackgroundJobs::check() {
  if (!failed_) return;
  const std::scoped_lock lock(mutex_);
  failed_ = false;
  throw Error(failure_);
}

void BackgroundJobs::work(const std::stop_token& stop) {
  set_up_thread("tw background", ThreadRole::background);
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    Entry entry = std::move(waiting_.front());
    waiting_.pop_front();
    --idle_threads_;
    lock.unlock();
    run(entry, stop);
    lock.lock();
    ++idle_threads_;
  }
}

void BackgroundJobs::run(Entry& entry, const std::stop_token& stop) {
  try {
    entry.job(stop, [&](Message result) {
      // Nothing waits for this thread, so it can wait for room, and no result is lost.
      while (!results_.post(result) && !stop.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failure_ = fmt::format("a background job of system '{}' failed: {}", entry.system, current_error());
    failed_ = true;
  }
}

}  // namespace tw::detail
