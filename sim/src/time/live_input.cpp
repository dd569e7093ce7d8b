#include "time/live_input.hpp"

#include <utility>

namespace tw::detail {

TickInput& LiveInput::gather(const MessageList& posted, const Input& controls, bool resync) {
  input_.clear();
  input_.new_rate = std::exchange(requested_rate, 0);
  resync = std::exchange(jumped_, false) && resync;
  if (resync) InputReader::add_difference(controls, real_controls_, input_.messages);
  if (mapper_ && (std::exchange(actions_changed_, false) || resync))
    input_.messages.push_back(Message::of(mapper_->sample()));
  for (const FieldEdit& edit : edits) input_.messages.push_back(Message::of(edit));
  edits.clear();
  input_.jobs.resize(input_.messages.size(), no_job);
  for (std::size_t i = 0; i < posted.size(); ++i) input_.add(posted[i]);
  return input_;
}

}  // namespace tw::detail
