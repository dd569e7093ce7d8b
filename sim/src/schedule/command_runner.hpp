#pragma once

#include <string>

#include "schedule/context.hpp"
#include "schedule/outbox.hpp"
#include "schedule/provisional_ids.hpp"

namespace tw::detail {

/// Carries out commands. Whatever else runs must have finished. The first few of a system are carried out one by one,
/// and the rest in batches.
class CommandRunner {
 public:
  /// It enters in `ids` what each provisional id comes to stand for.
  CommandRunner(Context& context, ProvisionalIds& ids) : context_(context), ids_(ids) {}

  /// Carries out and clears the commands that `system` left in `outbox`.
  void run(Outbox& outbox, const std::string& system);

 private:
  void run(const CommandBuffer& buffer);
  void run(const Command& command, std::byte* values);
  void request(JobRequest job, const std::string& system);
  Entity resolve(Target target) const;
  Entity resolve_provisional(Entity id) const;
  void resolve_parent(const Command& command, std::byte* values) const;

  Context& context_;
  ProvisionalIds& ids_;
  PooledVector<Entity> spawned_{*context_.store.pool};  // By the buffer that is being read.
  bool enters_ids_ = false;                             // For the outbox that is being read.
  std::size_t unbatched_ = 0;                           // How many commands have been carried out one by one.
};

}  // namespace tw::detail
