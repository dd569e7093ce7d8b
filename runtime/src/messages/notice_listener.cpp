#include <algorithm>
#include <deque>
#include <map>

#include <tickwork/runtime/notice_listener.hpp>
#include <tickwork/runtime/ticker.hpp>

#include "messages/notice_inbox.hpp"

namespace tw {

struct NoticeListener::Parts {
  struct Kept {
    detail::Values value;
    Moment moment;

    Message message() const { return {value.type(), value.data()}; }
    std::size_t bytes() const { return sizeof(Kept) + value.memory(); }
  };

  void read_inbox() {
    inbox->take(batch);
    for (std::size_t i = 0; i <= batch.facts.size(); ++i) {
      if (i == batch.due_before) make_all_due();
      if (i == batch.facts.size()) break;
      const auto& [moment, withdrawn] = batch.facts[i];
      Kept notice{{batch.messages[i].type(), batch.messages[i].bytes()}, moment};
      withdrawn ? withdraw(std::move(notice)) : keep(std::move(notice));
    }
  }

  void keep(Kept notice) {
    if (waiting_bytes >= NoticeQueue::capacity) {
      ++inbox->dropped;
      return;
    }
    waiting_bytes += notice.bytes();
    waiting.emplace(notice.moment.time, std::move(notice));
  }

  Kept take(std::multimap<Duration, Kept>::iterator entry) {
    waiting_bytes -= entry->second.bytes();
    return std::move(waiting.extract(entry).mapped());
  }

  void withdraw(Kept notice) {
    const auto is_it = [&](const auto& entry) {
      return entry.second.moment.tick == notice.moment.tick &&
             detail::are_equal(entry.second.message(), notice.message());
    };
    for (const Duration due : {notice.moment.time, Duration::min()}) {
      const auto [first, last] = waiting.equal_range(due);
      if (const auto found = std::find_if(first, last, is_it); found != last) {
        take(found);
        return;
      }
    }
    withdrawals.push_back(std::move(notice));
  }

  void make_all_due() {
    std::multimap<Duration, Kept> due;
    for (auto& [time, notice] : waiting) due.emplace(Duration::min(), std::move(notice));
    waiting = std::move(due);
  }

  std::shared_ptr<detail::NoticeInbox> inbox = std::make_shared<detail::NoticeInbox>();
  detail::NoticeBatch batch;
  std::multimap<Duration, Kept> waiting;  // By when each is due.
  std::size_t waiting_bytes = 0;
  std::deque<Kept> withdrawals;  // Withdrawals of notices that were already delivered.
};

NoticeListener::NoticeListener(Ticker& ticker) : parts_(std::make_unique<Parts>()) {
  ticker.notices().add_inbox(parts_->inbox);
}

NoticeListener::NoticeListener(NoticeListener&&) noexcept = default;
NoticeListener& NoticeListener::operator=(NoticeListener&&) noexcept = default;
NoticeListener::~NoticeListener() = default;

void NoticeListener::drain(Duration until, detail::FunctionRef<void(const NoticeEvent&)> receive) {
  Parts& parts = *parts_;
  const auto hand_over = [&](const Parts::Kept& notice, bool withdrawn) {
    receive({notice.message(), notice.moment.tick, withdrawn, notice.moment.time});
  };
  parts.read_inbox();
  while (!parts.withdrawals.empty()) {
    const Parts::Kept notice = std::move(parts.withdrawals.front());
    parts.withdrawals.pop_front();
    hand_over(notice, true);
  }
  while (!parts.waiting.empty() && parts.waiting.begin()->first <= until)
    hand_over(parts.take(parts.waiting.begin()), false);
}

std::uint64_t NoticeListener::dropped() const { return parts_->inbox->dropped; }

}  // namespace tw
