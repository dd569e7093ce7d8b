#include <fmt/format.h>

#include <deque>
#include <thread>

#include <tickwork/runtime/detail/system.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

#include "profiler/statistics.hpp"
#include "profiler/trace.hpp"

namespace tw {

struct Profiler::State {
  /// Often enough that a thread may end three million zones a second and lose none.
  static constexpr Duration collect_period = std::chrono::milliseconds(20);

  explicit State(ProfilerOptions given) : options(given) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    collector.request_stop();
    clock.ring(alarm);
  }

  /// With `mutex` held.
  void collect() {
    reader.read([this](const detail::ZoneRecord& zone) {
      statistics.add(zone);
      if (!is_note(zone.kind)) latest.push_back(zone);
      if (latest.size() > options.trace_zones) latest.pop_front();
    });
  }

  void keep_collecting(const std::stop_token& stop) {
    detail::os::set_thread_name("tw profiler");
    while (!stop.stop_requested()) {
      clock.sleep_until(clock.now() + collect_period, alarm);
      const std::scoped_lock lock(mutex);
      collect();
    }
  }

  ProfilerOptions options;
  std::mutex mutex;
  detail::ZoneReader reader;
  detail::ZoneStatistics statistics;
  std::deque<detail::ZoneRecord> latest;
  Clock clock;
  Alarm alarm;
  std::jthread collector{[this](const std::stop_token& stop) { keep_collecting(stop); }};
};

Profiler::Profiler(ProfilerOptions options) {
  if (!detail::has_profiler) throw Error("this build has no profiler: configure it with -DTICKWORK_PROFILER=ON");
  state_ = std::make_unique<State>(options);
}

Profiler::~Profiler() = default;

std::string Profiler::table() {
  const std::scoped_lock lock(state_->mutex);
  state_->collect();
  std::string table = state_->statistics.table(state_->reader.elapsed());
  if (const std::uint64_t lost = state_->reader.lost(); lost > 0)
    table += fmt::format("\n{} zones ended faster than they could be read, and are left out.\n", lost);
  return table;
}

double Profiler::serial_share() {
  const std::scoped_lock lock(state_->mutex);
  state_->collect();
  return state_->statistics.serial_share();
}

void Profiler::write_trace(std::ostream& out) {
  std::unique_lock lock(state_->mutex);
  state_->collect();
  std::vector zones(state_->latest.begin(), state_->latest.end());
  lock.unlock();
  write_chrome_trace(out, std::move(zones));
}

}  // namespace tw
