#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>

#include "programs/types.hpp"

namespace tw::test {

/// Where background jobs report in. One in four is slow: it waits until the gate is open, or it is told to stop.
/// Any thread.
class JobBoard {
 public:
  Answer work(const Answer& question, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    ++starts_[question];
    const auto entry = running_.insert(question);
    changed_.wait(lock, stop, [&] { return open_ || question.value % 4 != 0; });
    running_.erase(entry);
    changed_.notify_all();
    return question;
  }

  /// Returns whether it was open.
  bool set_gate(bool open) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    return std::exchange(open_, open);
  }

  /// Waits until no job runs but the `wanted` ones. Returns false if that does not happen.
  bool only_these_run(const std::set<Answer>& wanted, Duration patience) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, patience, [&] { return std::ranges::includes(wanted, running_); });
  }

  std::map<Answer, int> starts() {
    const std::scoped_lock lock(mutex_);
    return starts_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<Answer, int> starts_;
  std::multiset<Answer> running_;
  bool open_ = false;
};

/// A background job.
struct Question {
  JobBoard* board;
  Answer answer;

  Answer operator()(const std::stop_token& stop) const { return board->work(answer, stop); }
};

}  // namespace tw::test
