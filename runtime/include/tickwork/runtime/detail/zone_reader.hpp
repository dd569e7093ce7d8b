#pragma once

#include <vector>

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/detail/zone.hpp>

namespace tw::detail {

struct ZoneRecord {
  const char* name;
  const char* thread_name;
  Duration begin;  ///< Measured from the construction of the reader.
  Duration end;
  std::int64_t number = 0;
  int thread = 0;  ///< Counted from 0 in the process.
  std::uint16_t depth = 0;
  ZoneKind kind = ZoneKind::work;
};

/// Turns recording on for as long as it lives, and reads what the threads record. One thread at a time.
class ZoneReader {
 public:
  /// How many zones a thread keeps. If it ends more than this between two reads, the oldest are overwritten.
  static constexpr std::uint64_t capacity = 1 << 16;

  ZoneReader();
  ZoneReader(const ZoneReader&) = delete;
  ZoneReader& operator=(const ZoneReader&) = delete;
  ~ZoneReader();

  /// Visits the zones that have ended since the last call, thread by thread, in the order in which they ended.
  void read(FunctionRef<void(const ZoneRecord&)> visit);

  /// How many were overwritten before they could be read.
  std::uint64_t lost() const { return lost_; }

  Duration elapsed() const;

 private:
  Duration since_start(std::int64_t count) const;

  double nanoseconds_per_count_;
  std::int64_t started_;
  std::vector<std::uint64_t> cursors_;  // By thread.
  std::uint64_t lost_ = 0;
};

}  // namespace tw::detail
