#include "time/due_job.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/detail/float_mode.hpp>
#include <tickwork/runtime/error.hpp>

#include "current_error.hpp"

namespace tw::detail {

void DueJob::Work::finish() {
  const std::scoped_lock lock(mutex_);
  if (!job_ || stop.stop_requested()) return;
  const StandardFloatMode standard;
  try {
    std::exchange(job_, {})(stop.get_token(),
                            [this](Message result) { result_ = Values(result.type(), result.bytes()); });
  } catch (...) {
    failure_ = current_error();
  }
}

const Values& DueJob::result() const {
  work_->finish();
  if (!work_->result_.empty()) return work_->result_;
  throw Error(fmt::format("a job of system '{}' that is due in tick {} failed: {}", system_, due_, work_->failure_));
}

}  // namespace tw::detail
