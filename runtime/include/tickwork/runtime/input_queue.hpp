#pragma once

#include <bitset>
#include <mutex>
#include <vector>

#include <tickwork/runtime/clock.hpp>
#include <tickwork/runtime/input_events.hpp>
#include <tickwork/runtime/message.hpp>

namespace tw {

/// The only way into a simulation, for input and for an app's own commands. Each message is timestamped as it is posted
/// and handed to exactly one tick: the first that falls due after its timestamp.
///
/// Consecutive mouse moves merge into one, as do wheel turns, and an axis keeps only its latest value. A full queue
/// refuses every message except the release of a held button, so that no button is ever left stuck.
class InputQueue {
 public:
  static constexpr std::size_t max_messages = 65'536;
  static constexpr std::size_t max_bytes = std::size_t{16} * 1024 * 1024;

  /// Queues a copy of a value. Returns false if the queue is full. Any thread.
  template <class T>
  bool post(const T& value) {
    static_assert(!std::is_convertible_v<T, Button>, "To press or release it, post tw::ButtonEvent{button, down}.");
    return post(Message::of(value));
  }
  bool post(Message message);

  /// Releases every held button, as a window does when it loses the focus. Any thread.
  void release_all();

  /// Moves the messages stamped at or before `until` to the end of `taken`. The ticking thread.
  void take(Duration until, MessageList& taken);

  /// Takes timestamps from `clock` from now on. With null, every message is due at once. The loop calls this.
  void stamp_with(Clock* clock);

 private:
  bool merge(Message message);
  void append(Message message);

  std::mutex mutex_;  // Held only to copy messages, never across a tick or a frame.
  Clock* clock_ = nullptr;
  MessageList messages_;
  std::vector<Duration> stamps_;
  std::bitset<Button::code_count> held_;
};

}  // namespace tw
