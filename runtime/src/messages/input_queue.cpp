#include <algorithm>

#include <tickwork/runtime/input_queue.hpp>

namespace tw {

bool InputQueue::post(Message message) {
  const std::scoped_lock lock(mutex_);
  if (merge(message)) return true;

  const std::optional<ButtonEvent> event = message.as<ButtonEvent>();
  const bool is_button = event && event->button.code < held_.size();
  const bool frees_a_button = is_button && !event->down && held_[event->button.code];
  const bool full = messages_.size() >= max_messages || messages_.payload_bytes() >= max_bytes;
  if (full && !frees_a_button) return false;

  append(message);
  if (is_button) held_[event->button.code] = event->down;
  return true;
}

void InputQueue::release_all() {
  const std::scoped_lock lock(mutex_);
  for (std::size_t code = 0; code < held_.size(); ++code) {
    ButtonEvent release;
    release.button.code = static_cast<std::uint16_t>(code);
    if (held_[code]) append(Message::of(release));
  }
  held_.reset();
}

void InputQueue::take(Duration until, MessageList& taken) {
  const std::scoped_lock lock(mutex_);
  const auto end = std::ranges::find_if(stamps_, [until](Duration stamp) { return stamp > until; });
  const auto count = static_cast<std::size_t>(end - stamps_.begin());
  for (std::size_t i = 0; i < count; ++i) taken.push_back(messages_[i]);
  messages_.erase_front(count);
  stamps_.erase(stamps_.begin(), end);
}

void InputQueue::stamp_with(Clock* clock) {
  const std::scoped_lock lock(mutex_);
  clock_ = clock;
  std::ranges::fill(stamps_, Duration::min());  // Another clock's stamps would mean nothing.
}

/// Folds `message` into the last one if both describe the same continuous motion. The older stamp stays, or a mouse
/// that kept moving would never fall due.
bool InputQueue::merge(Message message) {
  if (messages_.empty()) return false;
  const Message last = messages_[messages_.size() - 1];
  const auto replace_last = [this](const auto& merged) {
    messages_.pop_back();
    messages_.push_back(Message::of(merged));
    return true;
  };
  if (const auto next = message.as<MouseEvent>(), first = last.as<MouseEvent>(); next && first) {
    return replace_last(MouseEvent{next->position, first->motion + next->motion});
  }
  if (const auto next = message.as<WheelEvent>(), first = last.as<WheelEvent>(); next && first) {
    return replace_last(WheelEvent{first->turn + next->turn});
  }
  const auto next = message.as<AxisEvent>();
  const auto first = last.as<AxisEvent>();
  return next && first && next->pad == first->pad && next->axis == first->axis && replace_last(*next);
}

void InputQueue::append(Message message) {
  messages_.push_back(message);
  stamps_.push_back(clock_ ? clock_->now() : Duration::min());
}

}  // namespace tw
