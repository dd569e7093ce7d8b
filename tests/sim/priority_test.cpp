// A host has its own use for oneTBB's workers, so they are lowered only while a display needs it.
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

#include "sim/fixtures.hpp"
#include "support/fakes.hpp"
#include "support/waiting.hpp"

namespace tw::test {
namespace {

#ifdef _WIN32
int levels_below_process() { return THREAD_PRIORITY_NORMAL - GetThreadPriority(GetCurrentThread()); }
int levels_of_low_priority() { return 1; }
bool may_raise_priority() { return true; }
#else
// To Linux, 0 is the calling thread.
int levels_below_process() { return getpriority(PRIO_PROCESS, 0) - getpriority(PRIO_PROCESS, getpid()); }
int levels_of_low_priority() { return std::min(10, 19 - getpriority(PRIO_PROCESS, getpid())); }

bool may_raise_priority() {
  bool may = false;
  std::jthread([&] {
    const int own = getpriority(PRIO_PROCESS, 0);
    may = setpriority(PRIO_PROCESS, 0, own + 1) == 0 && setpriority(PRIO_PROCESS, 0, own) == 0;
  }).join();
  return may;
}
#endif

/// How many levels below the process the lowest thread of the team is. The caller may itself be a worker.
int worker_niceness(Jobs& jobs) {
  std::atomic<int> levels = 0;
  const auto look = [&] {
    const int own = levels_below_process();
    if (own != 0) levels = own;
  };
  EXPECT_TRUE(on_every_thread(jobs, look));
  return levels;
}

bool workers_are_lowered_only_for_a_display() {
  Simulation sim(on_threads(2));
  int levels = -1;
  sim.add_system("look", [&](Jobs& jobs) { levels = worker_niceness(jobs); });
  FakePresenter presenter;
  run(sim, {.unpaced = true, .ticks = 1});
  const bool headless = levels == 0;
  run(sim, presenter, {.unpaced = true, .ticks = 1, .lower_worker_priority = false});
  const bool declined = levels == 0;
  run(sim, presenter, {.unpaced = true, .ticks = 1});
  const bool lowered = levels == levels_of_low_priority();
  return headless && declined && lowered && (!may_raise_priority() || worker_niceness(sim.jobs()) == 0);
}

// In a process of its own, as other tests may have lowered the workers for good.
TEST(HostDeathTest, WorkersAreLoweredOnlyWhileADisplayNeedsIt) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(std::_Exit(workers_are_lowered_only_for_a_display() ? 0 : 1), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace tw::test
