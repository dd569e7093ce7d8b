#pragma once

#include <string>

#include "schedule/command_queue.hpp"
#include "schedule/context.hpp"
#include "schedule/provisional_ids.hpp"

namespace tw::detail {

/// Applies commands, while no system runs. The first few commands of a system are applied one by one, and the rest in
/// batches.
class CommandRunner {
 public:
  /// The runner records in `ids` the real id behind each provisional one.
  CommandRunner(Context& context, ProvisionalIds& ids) : context_(context), ids_(ids) {}

  /// Applies and clears the commands that `system` left in `queue`.
  void run(CommandQueue& queue, const std::string& system);

 private:
  void run(const CommandBuffer& buffer);
  void run(const Command& command, std::byte* values);
  void request(JobRequest job, const std::string& system);
  Entity resolve(Target target) const;
  Entity resolve_provisional(Entity id) const;
  void resolve_parent(const Command& command, std::byte* values) const;

  Context& context_;
  ProvisionalIds& ids_;
  PooledVector<Entity> spawned_{*context_.store.pool};  // What the current buffer has spawned.
  bool records_ids_ = false;                            // Whether the current queue's spawns go into `ids_`.
  std::size_t unbatched_ = 0;                           // How many commands have been applied one by one.
};

}  // namespace tw::detail
