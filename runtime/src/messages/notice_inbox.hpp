#pragma once

#include <mutex>
#include <vector>

#include <tickwork/runtime/notice_queue.hpp>

namespace tw::detail {

/// Notices and withdrawals, in the order in which they were sent.
struct NoticeBatch {
  struct Metadata {
    Moment moment;
    bool withdrawn;
  };

  MessageList messages;
  std::vector<Metadata> metadata;  ///< One for each message.

  /// If set, the messages before this index are due whatever their time, as is everything from earlier batches.
  std::optional<std::size_t> due_before;
};

/// What a queue has sent to one listener since the listener's last drain. Any thread.
class NoticeInbox {
 public:
  void add(const NoticeEvent& event) {
    const std::scoped_lock lock(mutex_);
    if (batch_.messages.payload_bytes() + batch_.metadata.size() * sizeof(NoticeBatch::Metadata) >=
        NoticeQueue::capacity) {
      ++dropped;
      return;
    }
    batch_.messages.push_back(event.message);
    batch_.metadata.push_back({{event.tick, event.time}, event.withdrawn});
  }

  void make_all_due() {
    const std::scoped_lock lock(mutex_);
    batch_.due_before = batch_.metadata.size();
  }

  /// Swaps the pending batch into `taken`, and reuses the old memory of `taken`.
  void take(NoticeBatch& taken) {
    taken.messages.clear();
    taken.metadata.clear();
    taken.due_before.reset();
    const std::scoped_lock lock(mutex_);
    std::swap(batch_, taken);
  }

  std::atomic<std::uint64_t> dropped{0};

 private:
  std::mutex mutex_;  // Held only to copy one notice, or to swap the batch.
  NoticeBatch batch_;
};

}  // namespace tw::detail
