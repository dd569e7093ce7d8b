#pragma once

#include <map>
#include <optional>
#include <string>

#include <tickwork/runtime/detail/zone_reader.hpp>

#include "loop/timing_log.hpp"

namespace tw::detail {

/// Aggregates any number of zones, in memory that grows only with the number of names and threads. It reads no clock.
class ZoneStatistics {
 public:
  /// Each thread's zones must come in the order in which they ended.
  void add(const ZoneRecord& zone);

  /// The text of `Profiler::table`, for a profile that has lasted `elapsed`.
  std::string table(Duration elapsed) const;

  /// See `Profiler::serial_share`.
  double serial_share() const;

 private:
  struct Sum {
    std::int64_t calls = 0;
    Duration total{};

    void add(Duration length);
    double mean_ms() const;
  };

  struct Row : Sum {
    ZoneKind kind = ZoneKind::work;
    Duration self{};
    TimingLog lengths;
    std::optional<std::int64_t> entities;  // The sum over the calls of a system.
  };

  struct Inner {
    Duration length{};
    Duration work{};
    Duration serial_work{};
  };

  struct Thread {
    std::string_view name;
    Duration busy{};
    std::vector<Inner> inner;  // By depth: the zones that have ended inside one that has not.
    std::vector<const char*> path;
    Duration path_length{};
  };

  Duration nest(Thread& thread, const ZoneRecord& zone);
  void add_to_path(Thread& thread, const ZoneRecord& zone);
  std::string zone_rows() const;
  std::string critical_path() const;
  std::string hint_lines() const;
  std::string thread_rows(Duration elapsed) const;

  std::map<std::string_view, Row> rows_;
  std::map<int, Thread> threads_;
  std::map<std::vector<const char*>, Sum> paths_;
  std::map<std::string_view, std::int64_t> hints_;
  Duration work_{};
  Duration serial_work_{};
  Sum ticks_;
  Sum frames_;
};

}  // namespace tw::detail
