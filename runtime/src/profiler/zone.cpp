#include <mutex>
#include <set>
#include <string>
#include <utility>

#include "profiler/zone_log.hpp"

namespace tw::detail {
namespace {

thread_local const Zone* innermost_zone = nullptr;

void record(const char* name, ZoneKind kind, int depth, std::int64_t begin, std::int64_t end, std::int64_t number) {
  const std::uint64_t depth_and_kind = static_cast<std::uint64_t>(depth) << 8 | static_cast<std::uint64_t>(kind);
  ZoneLog::of_this_thread().append({name, begin, end, number, depth_and_kind});
}

}  // namespace

void Zone::begin(const char* name, ZoneKind kind) {
  if (!name) return;
  name_ = name;
  kind_ = kind;
  number_ = 0;
  outer_ = std::exchange(innermost_zone, this);
  depth_ = outer_ ? outer_->depth_ + 1 : 0;
  began_ = zone_clock();
}

void Zone::end() const {
  record(name_, kind_, depth_, began_, zone_clock(), number_);
  innermost_zone = outer_;
}

const char* Zone::innermost(const char* otherwise) { return innermost_zone ? innermost_zone->name_ : otherwise; }

bool Zone::within(ZoneKind kind) {
  const Zone* zone = innermost_zone;
  while (zone && zone->kind_ != kind) zone = zone->outer_;
  return zone != nullptr;
}

void Zone::note(const char* name, ZoneKind kind, Duration length, int depth) {
  if (recording_zones()) record(name, kind, depth, 0, zone_clock(), length.count());
}

const char* intern_name(std::string_view name) {
  static std::mutex mutex;
  static auto& names = *new std::set<std::string, std::less<>>;  // A profiler may outlive any static object.
  const std::scoped_lock lock(mutex);
  return names.emplace(name).first->c_str();
}

}  // namespace tw::detail
