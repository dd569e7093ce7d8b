#include "loop/loop_requests.hpp"

#include <utility>

namespace tw::detail {

void LoopRequests::set_seek(std::int64_t target, bool in_replay) {
  const std::scoped_lock lock(mutex_);
  if (waiting_.empty() || !waiting_.back().seek) waiting_.emplace_back();
  waiting_.back() = {.seek = target, .in_replay = in_replay};
  any_ = true;
}

bool LoopRequests::seek_is_needless(bool stopping) {
  const std::scoped_lock lock(mutex_);
  return waiting_.empty() ? stopping : waiting_.front().seek.has_value();
}

std::vector<LoopRequests::Request> LoopRequests::take() {
  if (!any_) return {};
  const std::scoped_lock lock(mutex_);
  any_ = false;
  return std::exchange(waiting_, {});
}

void LoopRequests::set_closed(bool closed) {
  const std::scoped_lock lock(mutex_);
  closed_ = closed;
}

bool LoopRequests::add(Request request) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return false;
  waiting_.push_back(std::move(request));
  any_ = true;
  return true;
}

}  // namespace tw::detail
