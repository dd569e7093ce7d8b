#pragma once

#include <memory>
#include <mutex>
#include <string>

#include <tickwork/sim/detail/job_request.hpp>

namespace tw::detail {

/// A background job whose result arrives in a fixed tick, which makes it part of the state. States and history's log
/// share it, and it is asked to stop when the last of them releases it. Any thread.
class DueJob {
 public:
  /// The job's work, which is run once, by the first thread that calls `finish`.
  class Work {
   public:
    explicit Work(BackgroundJob job) : job_(std::move(job)) {}

    /// Returns once it is done.
    void finish();

    std::stop_source stop;

   private:
    friend DueJob;

    std::mutex mutex_;  // Held for as long as the job runs.
    BackgroundJob job_;
    Values result_;
    std::string failure_;
  };

  DueJob(std::int64_t due, TypeId type, BackgroundJob job, std::string system)
      : due_(due), type_(type), system_(std::move(system)), work_(std::make_shared<Work>(std::move(job))) {}

  /// A finished job, whose result comes from a file.
  DueJob(std::int64_t due, Values result) : DueJob(due, result.type(), {}, {}) { work_->result_ = std::move(result); }

  DueJob(const DueJob&) = delete;
  DueJob& operator=(const DueJob&) = delete;
  ~DueJob() { work_->stop.request_stop(); }

  std::int64_t due() const { return due_; }
  TypeId type() const { return type_; }
  const std::string& system() const { return system_; }
  const std::shared_ptr<Work>& work() const { return work_; }

  /// Waits for the result, or runs the job if no thread has started it. Throws what the job threw.
  const Values& result() const;

 private:
  std::int64_t due_;
  TypeId type_;
  std::string system_;
  std::shared_ptr<Work> work_;
};

using DueJobRef = std::shared_ptr<const DueJob>;

}  // namespace tw::detail
