#pragma once

#include <tickwork/runtime/jobs.hpp>
#include <tickwork/runtime/message.hpp>
#include <tickwork/sim/detail/command_buffer.hpp>
#include <tickwork/sim/tick.hpp>
#include <tickwork/sim/world.hpp>

#include "warnings.hpp"
#include "world/store.hpp"

namespace tw::detail {

/// The side effects that a tick requests. They are acted on only once the whole tick has succeeded.
struct Effects {
  struct Job {
    JobRequest request;
    const std::string* system;
  };

  MessageList notices;
  std::vector<Job> jobs;
  bool stop = false;
  std::size_t answer_bytes = 0;  ///< The memory of the results of the jobs that were due in it.

  void clear() {
    notices.clear();
    jobs.clear();
    stop = false;
    answer_bytes = 0;
  }
};

/// Everything that systems share while they run.
struct Context {
  World& world;
  Store& store;
  Jobs& jobs;
  Simd simd;
  std::shared_ptr<Warnings> warnings;
  Tick tick{};
  Effects effects{};
  std::size_t command_sources = 0;  ///< How many `Commands` parameters there are.
  bool timed = false;               ///< Whether systems note how long they take, even with no profiler.

  /// In the repeatability check, the byte that the stack is filled with before a system runs.
  std::optional<std::byte> stack_fill{};
};

}  // namespace tw::detail
