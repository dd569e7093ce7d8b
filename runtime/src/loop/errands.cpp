#include "loop/errands.hpp"

#include <utility>

namespace tw::detail {

void Errands::set_seek(std::int64_t tick) {
  const std::scoped_lock lock(mutex_);
  if (waiting_.empty() || !waiting_.back().seek) waiting_.emplace_back();
  waiting_.back().seek = tick;
  any_ = true;
}

std::vector<Errands::Errand> Errands::take() {
  if (!any_) return {};
  const std::scoped_lock lock(mutex_);
  any_ = false;
  return std::exchange(waiting_, {});
}

void Errands::add(Errand errand) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(errand));
  any_ = true;
}

}  // namespace tw::detail
