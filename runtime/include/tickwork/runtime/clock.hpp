#pragma once

#include <condition_variable>
#include <mutex>

#include <tickwork/runtime/time.hpp>

namespace tw {

/// Lets one thread cut short the sleep of another. Only a `Clock` touches its fields.
struct Alarm {
  std::mutex mutex;
  std::condition_variable changed;
  bool rung = false;
  void* timer = nullptr;  ///< On Windows, the timer that the sleeping thread waits on.
};

/// The source of wall time for the loops. This class reads the system's steady clock, and a test can override it with a
/// fake. Any thread may call any function.
class Clock {
 public:
  virtual ~Clock() = default;

  /// The time since an arbitrary, fixed moment.
  virtual Duration now();

  /// Sleeps until `now()` reaches `deadline` or `alarm` rings. If the alarm has already rung, it returns at once.
  virtual void sleep_until(Duration deadline, Alarm& alarm);

  /// Wakes the thread that sleeps on `alarm`.
  virtual void ring(Alarm& alarm);

  /// Keeps the calling thread busy for `duration`, or until `alarm` rings. The ring is not consumed, so it also ends
  /// the next sleep.
  virtual void work_for(Duration duration, Alarm& alarm);
};

}  // namespace tw
