#include <algorithm>
#include <deque>
#include <map>

#include <tickwork/runtime/notice_listener.hpp>
#include <tickwork/runtime/ticker.hpp>

#include "messages/notice_inbox.hpp"

namespace tw {

struct NoticeListener::State {
  struct StoredNotice {
    detail::Values value;
    Moment moment;

    Message message() const { return {value.type(), value.data()}; }
    std::size_t bytes() const { return sizeof(StoredNotice) + value.memory(); }
  };

  void read_inbox() {
    inbox->take(batch);
    for (std::size_t i = 0; i <= batch.metadata.size(); ++i) {
      if (i == batch.due_before) make_all_due();
      if (i == batch.metadata.size()) break;
      const auto& [moment, withdrawn] = batch.metadata[i];
      StoredNotice notice{{batch.messages[i].type(), batch.messages[i].bytes()}, moment};
      withdrawn ? withdraw(std::move(notice)) : enqueue(std::move(notice));
    }
  }

  void enqueue(StoredNotice notice) {
    if (waiting_bytes >= NoticeQueue::capacity) {
      ++inbox->dropped;
      return;
    }
    waiting_bytes += notice.bytes();
    waiting.emplace(notice.moment.time, std::move(notice));
  }

  StoredNotice take(std::multimap<Duration, StoredNotice>::iterator entry) {
    waiting_bytes -= entry->second.bytes();
    return std::move(waiting.extract(entry).mapped());
  }

  void withdraw(StoredNotice notice) {
    const auto matches = [&](const auto& entry) {
      return entry.second.moment.tick == notice.moment.tick &&
             detail::are_equal(entry.second.message(), notice.message());
    };
    for (const Duration due : {notice.moment.time, Duration::min()}) {
      const auto [first, last] = waiting.equal_range(due);
      if (const auto found = std::find_if(first, last, matches); found != last) {
        take(found);
        return;
      }
    }
    withdrawals.push_back(std::move(notice));
  }

  void make_all_due() {
    std::multimap<Duration, StoredNotice> due;
    for (auto& [time, notice] : waiting) due.emplace(Duration::min(), std::move(notice));
    waiting = std::move(due);
  }

  std::shared_ptr<detail::NoticeInbox> inbox = std::make_shared<detail::NoticeInbox>();
  detail::NoticeBatch batch;
  std::multimap<Duration, StoredNotice> waiting;  // By when each is due.
  std::size_t waiting_bytes = 0;
  std::deque<StoredNotice> withdrawals;  // Withdrawals of notices that were already delivered.
};

NoticeListener::NoticeListener(Ticker& ticker) : state_(std::make_unique<State>()) {
  ticker.notices().add_inbox(state_->inbox);
}

NoticeListener::NoticeListener(NoticeListener&&) noexcept = default;
NoticeListener& NoticeListener::operator=(NoticeListener&&) noexcept = default;
NoticeListener::~NoticeListener() = default;

void NoticeListener::drain(Duration until, detail::FunctionRef<void(const NoticeEvent&)> receive) {
  State& state = *state_;
  const auto deliver = [&](const State::StoredNotice& notice, bool withdrawn) {
    receive({notice.message(), notice.moment.tick, withdrawn, notice.moment.time});
  };
  state.read_inbox();
  while (!state.withdrawals.empty()) {
    const State::StoredNotice notice = std::move(state.withdrawals.front());
    state.withdrawals.pop_front();
    deliver(notice, true);
  }
  while (!state.waiting.empty() && state.waiting.begin()->first <= until)
    deliver(state.take(state.waiting.begin()), false);
}

std::uint64_t NoticeListener::dropped() const { return state_->inbox->dropped; }

}  // namespace tw
