#pragma once

#include <tickwork/runtime/jobs.hpp>
#include <tickwork/runtime/message.hpp>
#include <tickwork/sim/detail/command_buffer.hpp>
#include <tickwork/sim/tick.hpp>
#include <tickwork/sim/world.hpp>

#include "warnings.hpp"
#include "world/store.hpp"

namespace tw::detail {

/// What a tick asks of the outside. It is acted on only once the whole tick has succeeded.
struct Effects {
  struct Job {
    JobRequest request;
    const std::string* system;
  };

  MessageList notices;
  std::vector<Job> jobs;
  bool stop = false;

  void clear() {
    notices.clear();
    jobs.clear();
    stop = false;
  }
};

/// What systems run in.
struct Context {
  World& world;
  Store& store;
  Jobs& jobs;
  Simd simd;
  Warnings warnings;
  Tick tick{};
  Effects effects{};
};

}  // namespace tw::detail
