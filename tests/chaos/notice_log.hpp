#pragma once

#include <mutex>
#include <set>
#include <string>

#include <tickwork/runtime/notice_listener.hpp>

namespace tw::chaos {

/// Notices, each as its tick and its value in words.
using Notices = std::set<std::pair<std::int64_t, std::string>>;

/// Throws unless both have the same notices in the ticks after `first`, up to `last`.
void require_same_notices(const Notices& heard, const Notices& expected, std::int64_t first, std::int64_t last);

/// A hash that a withdrawal negates, so that two receivers can compare their sums.
std::uint64_t checksum_of(const NoticeEvent& event);

/// Keeps the notices of a ticker that have not been withdrawn. Any thread.
class NoticeLog {
 public:
  /// With `holds_milestones`, no `Milestone` may be withdrawn.
  explicit NoticeLog(Ticker& ticker, bool holds_milestones = false)
      : listener_(ticker), holds_milestones_(holds_milestones) {}

  /// Takes in those that are due. Throws if one comes twice, or is withdrawn without having come.
  void drain(Duration until = Duration::max());

  /// These three first take in all that have been sent.
  Notices notices();
  void clear();
  std::uint64_t take_checksum();

 private:
  std::mutex mutex_;
  NoticeListener listener_;
  bool holds_milestones_;
  Notices notices_;
  std::uint64_t checksum_ = 0;
};

}  // namespace tw::chaos
