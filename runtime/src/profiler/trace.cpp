#include "profiler/trace.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <ostream>
#include <set>

namespace tw::detail {
namespace {

class TraceWriter {
 public:
  explicit TraceWriter(std::ostream& out) : out_(out) {}

  /// Zones must come in the order of their beginnings, the outer one first.
  void add(ZoneRecord zone) {
    if (zone.kind == ZoneKind::gpu) move_to_gpu_track(zone);
    if (named_.insert(zone.thread).second) {
      event('M', zone, R"("thread_name")", fmt::format(R"("args":{{"name":{}}})", quoted(zone.thread_name)));
    }

    std::string rest = R"("dur":)" + microseconds(zone.end - zone.begin);
    if (zone.kind == ZoneKind::tick || zone.kind == ZoneKind::frame)
      rest += fmt::format(R"(,"args":{{"tick":{}}})", zone.number);
    event('X', zone, quoted(zone.name), rest);

    if (zone.kind == ZoneKind::tick) ticks_.insert_or_assign(zone.number, zone);
    if (const auto tick = ticks_.find(zone.number); zone.kind == ZoneKind::frame && tick != ticks_.end()) {
      const std::string arrow = fmt::format(R"("cat":"shown","bp":"e","id":{})", ++arrows_);
      event('s', tick->second, R"("shown")", arrow);
      event('f', zone, R"("shown")", arrow);
    }
  }

 private:
  /// The GPU does one thing at a time, and slices on a track may not overlap.
  void move_to_gpu_track(ZoneRecord& zone) {
    zone.thread = -1;
    zone.thread_name = "GPU";
    zone.begin = std::max(zone.begin, gpu_free_);
    gpu_free_ = zone.end = std::max(zone.end, zone.begin);
  }

  static std::string microseconds(Duration time) { return fmt::format("{:.3f}", to_seconds(time) * 1e6); }

  const std::string& quoted(const char* text) {
    std::string& json = quoted_[text];
    if (json.empty()) json = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return json;
  }

  /// Tracks count from 2: a viewer takes 0 for the idle thread, and 1 for the process.
  void event(char phase, const ZoneRecord& at, std::string_view name, std::string_view rest) {
    out_ << fmt::format(R"({}{{"ph":"{}","name":{},"pid":1,"tid":{},"ts":{},{}}})", std::exchange(comma_, ",\n"), phase,
                        name, at.thread + 3, microseconds(at.begin), rest);
  }

  std::ostream& out_;
  const char* comma_ = "\n";
  std::map<const char*, std::string> quoted_;
  std::set<int> named_;
  std::map<std::int64_t, ZoneRecord> ticks_;
  std::int64_t arrows_ = 0;
  Duration gpu_free_{};
};

}  // namespace

void write_chrome_trace(std::ostream& out, std::vector<ZoneRecord> zones) {
  std::ranges::sort(zones, {}, [](const ZoneRecord& zone) { return std::pair(zone.begin, zone.depth); });
  out << R"({"displayTimeUnit":"ms","traceEvents":[)";
  TraceWriter writer(out);
  for (const ZoneRecord& zone : zones) writer.add(zone);
  out << "\n]}\n";
}

}  // namespace tw::detail
