#pragma once

#include <string>
#include <vector>

#include <tickwork/runtime/time.hpp>

#include "time/due_job.hpp"
#include "world/store.hpp"

namespace tw::detail {

/// Where a simulation stands, apart from its world.
struct Progress {
  Moment moment{};
  Duration last_length{};  ///< Of the tick that led to `moment`, for blending. Zero if there is none to blend.
  double rate = 0;
  std::uint64_t seed = 0;
};

/// All that the next tick depends on, apart from its input. It shares the world's blocks, so it is cheap to take, and
/// it never changes, so any thread may read it. The store must outlive it.
struct State {
  struct ResourceValue {
    TypeId type;
    Values value;  ///< As `Resource::copy_to` gives it.
  };
  /// Events that a system has yet to read.
  struct Unread {
    std::string system;
    std::uint64_t fingerprint;  ///< That system's `System::fingerprint`.
    Values events;
  };

  Progress progress;
  EntityImage entities;
  std::vector<ResourceValue> resources{};
  std::vector<Unread> unread{};  ///< One entry for each reader, even if it has no events.
  std::vector<DueJobRef> due_jobs{};
};

}  // namespace tw::detail
