#include "profiler/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "jobs/arena.hpp"

namespace tw::detail {
namespace {

/// A graph whose tasks cost about the same has a new critical path in every run.
constexpr std::size_t max_paths = 256;

double in_ms(Duration duration) { return to_seconds(duration) * 1000; }

double percent(Duration part, Duration whole) { return whole > Duration{} ? 100 * in_ms(part) / in_ms(whole) : 0; }

bool is_work(ZoneKind kind) { return kind != ZoneKind::wait && kind != ZoneKind::gpu; }

std::string on_one_line(std::string_view name) {
  std::string line(name);
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
  return line;
}

}  // namespace

void ZoneStatistics::Sum::add(Duration length) {
  ++calls;
  total += length;
}

double ZoneStatistics::Sum::mean_ms() const { return calls > 0 ? in_ms(total) / static_cast<double>(calls) : 0; }

void ZoneStatistics::add(const ZoneRecord& zone) {
  Thread& thread = threads_[zone.thread];
  thread.name = zone.thread_name;
  if (zone.kind == ZoneKind::path) {
    add_to_path(thread, zone);
    return;
  }

  if (zone.kind == ZoneKind::hint) {
    ++hints_[zone.name];
    return;
  }

  Row& row = rows_[zone.name];
  if (zone.kind == ZoneKind::match) row.entities = row.entities.value_or(0) + zone.number;
  if (zone.kind == ZoneKind::match || zone.kind == ZoneKind::skip) return;

  const Duration length = zone.end - zone.begin;
  Duration self = zone.kind == ZoneKind::gpu ? length : Duration{};
  if (zone.kind < ZoneKind::gpu) self = nest(thread, zone);
  if (is_work(zone.kind)) thread.busy += self;
  if (zone.kind == ZoneKind::tick) ticks_.add(length);
  if (zone.kind == ZoneKind::frame) frames_.add(length);

  row.self += self;
  if (zone.kind == ZoneKind::part || zone.kind == ZoneKind::member) return;
  row.kind = zone.kind;
  row.add(length);
  row.lengths.add(length);
}

double ZoneStatistics::serial_share() const { return percent(serial_work_, work_) / 100; }

/// Adds a zone's times to its enclosing zone, and returns the zone's self time.
Duration ZoneStatistics::nest(Thread& thread, const ZoneRecord& zone) {
  thread.inner.resize(zone.depth + 2);
  const Inner inner = std::exchange(thread.inner[zone.depth + 1], {});
  const Duration length = zone.end - zone.begin;
  const Duration self = length - std::min(length, inner.length);
  const Duration own_work = is_work(zone.kind) ? self : Duration{};

  Inner& outer = thread.inner[zone.depth];
  outer.length += length;
  if (zone.kind != ZoneKind::frame) outer.work += inner.work + own_work;
  if (zone.kind != ZoneKind::frame && zone.kind != ZoneKind::part) outer.serial_work += inner.serial_work + own_work;
  work_ += std::exchange(thread.inner[0].work, {});
  serial_work_ += std::exchange(thread.inner[0].serial_work, {});
  return self;
}

void ZoneStatistics::add_to_path(Thread& thread, const ZoneRecord& zone) {
  thread.path.push_back(zone.name);
  thread.path_length += zone.end - zone.begin;
  if (zone.depth > 0) return;
  if (paths_.size() < max_paths || paths_.contains(thread.path)) paths_[thread.path].add(thread.path_length);
  thread.path.clear();
  thread.path_length = {};
}

std::string ZoneStatistics::table(Duration elapsed) const {
  const Duration both = ticks_.total + frames_.total;
  return zone_rows() +
         fmt::format("\nSimulating {:.1f}%: {} ticks of {:.3f} ms. Drawing {:.1f}%: {} frames of {:.3f} ms.\n",
                     percent(ticks_.total, both), ticks_.calls, ticks_.mean_ms(), percent(frames_.total, both),
                     frames_.calls, frames_.mean_ms()) +
         critical_path() +
         (serial_work_ < work_
              ? fmt::format("Serial share {:.1f}%: the work that lay in no parallel loop.\n", 100 * serial_share())
              : "") +
         hint_lines() + thread_rows(elapsed);
}

std::string ZoneStatistics::zone_rows() const {
  std::vector<const decltype(rows_)::value_type*> order;
  Duration all_work{};
  std::size_t width = 4;
  for (const auto& entry : rows_) {
    order.push_back(&entry);
    if (is_work(entry.second.kind)) all_work += entry.second.self;
    width = std::max(width, entry.first.size());
  }
  std::ranges::sort(order, std::greater{},
                    [](const auto* entry) { return std::pair(is_work(entry->second.kind), entry->second.self); });

  std::string text = fmt::format("{:<{}} {:>9} {:>10} {:>10} {:>6} {:>10} {:>9} {:>9} {:>10}\n", "zone", width, "calls",
                                 "total ms", "self ms", "share", "median ms", "p99 ms", "max ms", "entities");
  for (const auto* entry : order) {
    const Row& row = entry->second;
    const Timing timing = row.lengths.summary();
    const std::int64_t calls = std::max<std::int64_t>(row.calls, 1);
    // Rounded up, so that 0 means that the system never matched an entity.
    const std::string entities = row.entities ? std::to_string((*row.entities + calls - 1) / calls) : "-";
    text += fmt::format("{:<{}} {:>9} {:>10.2f} {:>10.2f} {:>6} {:>10.4f} {:>9.4f} {:>9.4f} {:>10}\n",
                        on_one_line(entry->first), width, row.calls, in_ms(row.total), in_ms(row.self),
                        is_work(row.kind) ? fmt::format("{:.1f}%", percent(row.self, all_work)) : "-",
                        in_ms(timing.p50), in_ms(timing.p99), in_ms(timing.max), entities);
  }
  return text;
}

std::string ZoneStatistics::critical_path() const {
  if (paths_.empty()) return {};
  const auto& [tasks, sum] = *std::ranges::max_element(paths_, {}, [](const auto& path) { return path.second.total; });
  std::string names;
  for (const char* task : tasks) names += (names.empty() ? "" : " -> ") + on_one_line(task);
  return fmt::format("Critical path, {:.3f} ms in {} runs of the graph: {}\n", sum.mean_ms(), sum.calls, names);
}

std::string ZoneStatistics::hint_lines() const {
  std::string text;
  for (const auto& [hint, runs] : hints_) text += fmt::format("In {} runs, {}.\n", runs, on_one_line(hint));
  return text;
}

std::string ZoneStatistics::thread_rows(Duration elapsed) const {
  std::string text =
      fmt::format("\n{:<16} {:>10} {:>11} {:>16}\n", "thread", "busy ms", "of the run", "of time in ticks");
  for (const auto& [index, thread] : threads_) {
    const std::string in_ticks =
        thread.name == worker_thread_name ? fmt::format("{:.1f}%", percent(thread.busy, ticks_.total)) : "-";
    text += fmt::format("{:<16} {:>10.2f} {:>10.1f}% {:>16}\n", on_one_line(thread.name), in_ms(thread.busy),
                        percent(thread.busy, elapsed), in_ticks);
  }
  return text;
}

}  // namespace tw::detail
