#include <algorithm>

#include <tickwork/runtime/clock.hpp>
#include <tickwork/runtime/detail/system.hpp>

namespace tw {

Duration Clock::now() { return std::chrono::steady_clock::now().time_since_epoch(); }

void Clock::sleep_until(Duration deadline, Alarm& alarm) {
  std::unique_lock lock(alarm.mutex);
  while (!alarm.rung && Clock::now() < deadline) detail::os::wait_until(deadline, alarm, lock);
  alarm.rung = false;
}

void Clock::ring(Alarm& alarm) {
  const std::scoped_lock lock(alarm.mutex);
  alarm.rung = true;
  detail::os::wake(alarm);
}

void Clock::work_for(Duration duration, Alarm& alarm) {
  constexpr Duration check_interval = std::chrono::milliseconds(1);
  const Duration end = now() + duration;
  while (now() < end) {
    if (const std::scoped_lock lock(alarm.mutex); alarm.rung) return;
    const Duration next_check = std::min(end, now() + check_interval);
    while (now() < next_check) {
    }
  }
}

}  // namespace tw
