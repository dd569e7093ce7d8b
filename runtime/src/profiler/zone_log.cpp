#include "profiler/zone_log.hpp"

#include <bit>

namespace tw::detail {

ZoneLog& ZoneLog::of_this_thread() {
  thread_local ZoneLog* log = nullptr;  // Plain, so that the usual path has no guard to test.
  if (!log) log = &claim();
  return *log;
}

ZoneLog& ZoneLog::claim() {
  struct Claim {
    ZoneLog* log = nullptr;
    // Release pairs with the acquire below: the next owner goes on from all that this one wrote.
    ~Claim() {
      if (log) log->owned_.store(false, std::memory_order_release);
    }
  };
  auto& claim = per_thread<Claim>();

  const os::ThreadName name = os::thread_name();
  for (claim.log = first(); claim.log; claim.log = claim.log->next_) {
    const bool suits = std::string_view(claim.log->thread_name()) == name.data();
    if (suits && !claim.log->owned_.exchange(true, std::memory_order_acquire)) return *claim.log;
  }

  ZoneLog& log = *(claim.log = new ZoneLog(name));
  log.next_ = first();
  do {
    log.index_ = log.next_ ? log.next_->index_ + 1 : 0;
  } while (!first_log.compare_exchange_weak(log.next_, &log, std::memory_order_acq_rel));
  return log;
}

void ZoneLog::append(const Entry& entry) {
  const std::uint64_t place = count_.load(std::memory_order_relaxed);
  Words& slot = ring_[place % ring_.size()];
  const auto words = std::bit_cast<Words>(entry);
  // Each release pairs with an acquire in `at`: a reader that sees a new word also sees the count that marks the old
  // entry as overwritten.
  for (std::size_t i = 0; i < words.size(); ++i) std::atomic_ref(slot[i]).store(words[i], std::memory_order_release);
  count_.store(place + 1, std::memory_order_release);
}

std::optional<ZoneLog::Entry> ZoneLog::at(std::uint64_t place) {
  Words& slot = ring_[place % ring_.size()];
  Words words{};
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = std::atomic_ref(slot[i]).load(std::memory_order_acquire);
  if (count() - place >= ring_.size()) return std::nullopt;
  return std::bit_cast<Entry>(words);
}

}  // namespace tw::detail
