#pragma once

#include <string>

#include "schedule/context.hpp"
#include "schedule/outbox.hpp"

namespace tw::detail {

/// Carries out commands. Whatever else runs must have finished. The first few of a system are carried out one by one,
/// and the rest in batches.
class CommandRunner {
 public:
  explicit CommandRunner(Context& context) : context_(context) {}

  /// Carries out and clears the commands that `system` left in `outbox`.
  void run(Outbox& outbox, const std::string& system);

 private:
  void run(const CommandBuffer& buffer);
  void run(const Command& command, const std::byte* values);
  Entity resolve(Target target) const;

  Context& context_;
  PooledVector<Entity> spawned_{*context_.store.pool};  // By the buffer that is being read.
  std::size_t unbatched_ = 0;                           // How many commands have been carried out one by one.
};

}  // namespace tw::detail
