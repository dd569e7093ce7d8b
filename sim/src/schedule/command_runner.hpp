#pragma once

#include <string>

#include "schedule/context.hpp"

namespace tw::detail {

/// Carries out commands, outbox by outbox. Whatever else runs must have finished.
class CommandRunner {
 public:
  explicit CommandRunner(Context& context) : context_(context) {}

  /// Carries out and clears the commands that `system` left in `outboxes`.
  void run(std::span<Outbox> outboxes, const std::string& system);

 private:
  void run(const Command& command, const std::byte* values);
  Entity resolve(Target target) const;

  Context& context_;
  std::vector<Entity> spawned_;  // By the outbox that is being read.
};

}  // namespace tw::detail
