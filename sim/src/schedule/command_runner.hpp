#pragma once

#include <string>

#include "schedule/context.hpp"

namespace tw::detail {

/// Carries out commands, buffer by buffer. Whatever else runs must have finished.
class CommandRunner {
 public:
  explicit CommandRunner(Context& context) : context_(context) {}

  /// Carries out and clears the commands that `system` left in `buffers`.
  void run(std::span<CommandBuffer> buffers, const std::string& system);

 private:
  void run(const Command& command, const std::byte* values);
  Entity resolve(Target target) const;

  Context& context_;
  std::vector<Entity> spawned_;  // By the buffer that is being read.
};

}  // namespace tw::detail
