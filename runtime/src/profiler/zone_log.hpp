#pragma once

#include <array>
#include <optional>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/system.hpp>
#include <tickwork/runtime/detail/zone_reader.hpp>

namespace tw::detail {

/// A clock of no stated unit. On x86-64 it is the processor's own counter, which takes half as long to read as the
/// system's clock.
inline std::int64_t zone_clock() {
#ifdef TICKWORK_X86_64
  return read_time_stamp_counter();
#else
  return std::chrono::steady_clock::now().time_since_epoch().count();
#endif
}

/// The latest zones of one thread: a ring that it overwrites without waiting, and that any thread may read.
///
/// A zone can be recorded anywhere, so logs belong to the process and are never freed. The log of a thread that has
/// ended is reused by the next thread with the same name.
class ZoneLog {
 public:
  struct Entry {
    const char* name;
    std::int64_t begin;  ///< By `zone_clock`, or 0 if `number` is its length in nanoseconds.
    std::int64_t end;
    std::int64_t number;
    std::uint64_t depth_and_kind;  ///< The kind is the low byte.
  };

  /// The calling thread's log. A thread's first call allocates.
  static ZoneLog& of_this_thread();

  /// The list of all logs, which only ever grows at its head. Acquire pairs with the release that adds one.
  static ZoneLog* first() { return first_log.load(std::memory_order_acquire); }
  ZoneLog* next() const { return next_; }

  int index() const { return index_; }
  const char* thread_name() const { return thread_name_.data(); }

  /// Only the owning thread may call this.
  void append(const Entry& entry);

  /// How many were ever appended. Acquire pairs with the release in `append`.
  std::uint64_t count() const { return count_.load(std::memory_order_acquire); }

  /// The entry at a place below `count()`, unless it has been overwritten.
  std::optional<Entry> at(std::uint64_t place);

 private:
  using Words = std::array<std::uint64_t, sizeof(Entry) / sizeof(std::uint64_t)>;

  explicit ZoneLog(const os::ThreadName& thread_name) : thread_name_(thread_name) {}
  static ZoneLog& claim();

  static inline std::atomic<ZoneLog*> first_log{nullptr};

  os::ThreadName thread_name_;
  ZoneLog* next_ = nullptr;
  int index_ = 0;
  std::atomic<bool> owned_{true};
  std::atomic<std::uint64_t> count_{0};
  std::array<Words, ZoneReader::capacity> ring_;  // Left unset, so that only the pages in use take memory.
};

}  // namespace tw::detail
