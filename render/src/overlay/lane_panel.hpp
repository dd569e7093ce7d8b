#pragma once

#include <optional>
#include <span>
#include <tickwork/runtime/detail/zone_reader.hpp>

namespace tw::detail {

/// The part of the overlay that shows the latest tick, with a lane for each thread. The drawing thread.
class LanePanel {
 public:
  /// Profiler zones are recorded only while the panel's header is open, and until `hide` is called.
  void show();
  void hide() { reader_.reset(); }

 private:
  void find_latest_tick();
  void show_lane(std::span<const ZoneRecord> zones) const;

  std::optional<ZoneReader> reader_;
  std::vector<ZoneRecord> recent_;
  ZoneRecord tick_{};
  std::vector<ZoneRecord> in_tick_;  // Sorted by thread, with the outer zones first.
};

}  // namespace tw::detail
