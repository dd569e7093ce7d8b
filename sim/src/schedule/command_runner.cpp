#include "schedule/command_runner.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

#include "world/hierarchy.hpp"

namespace tw::detail {
namespace {

/// How far ahead of the current command the slots of entities are prefetched.
constexpr std::ptrdiff_t prefetched_bytes = 16 * sizeof(Command);

}  // namespace

void CommandRunner::run(CommandQueue& queue, const std::string& system) {
  if (queue.segments().empty()) return;
  unbatched_ = 0;
  // A job may have captured a pending `Commands::Target`, and convert it to an id later.
  const auto may_request_later = [](const CommandQueue::Segment& segment) {
    return segment.buffer.spawns > 0 && !segment.buffer.jobs.empty();
  };
  records_ids_ = queue.ids_requested.exchange(false, std::memory_order_relaxed) ||
                 std::ranges::any_of(queue.segments(), may_request_later);
  in_batch(context_.store.entities, [&] {
    for (auto& [first_row, buffer] : queue.segments()) {
      run(buffer);
      for (JobRequest& job : buffer.jobs) request(std::move(job), system);
    }
  });
  queue.clear();
}

void CommandRunner::run(const CommandBuffer& buffer) {
  Entities& entities = context_.store.entities;
  const std::byte* ahead = buffer.bytes.begin();
  for (std::byte* next = buffer.bytes.begin(); next != buffer.bytes.end();) {
    while (ahead != buffer.bytes.end() && ahead - next < prefetched_bytes) {
      const auto coming = unpack<Command>(ahead);
      entities.ids().slots().prefetch(coming.target);
      ahead += sizeof coming + coming.value_bytes;
    }
    if (!entities.deferring() && ++unbatched_ > min_batch) {
      entities.start_deferring(context_.jobs);
      unbatched_ = 0;
    }
    const auto command = unpack<Command>(next);
    run(command, next + sizeof command);
    next += sizeof command + command.value_bytes;
  }
  if (buffer.spawns > 0) spawned_.clear();
}

void CommandRunner::run(const Command& command, std::byte* values) {
  Entities& entities = context_.store.entities;
  const bool has_target = command.op != Op::spawn && command.op != Op::notify && command.op != Op::stop;
  const Entity entity = has_target ? resolve(command.target) : Entity{};
  if (has_target && !entities.locate(entity)) return;
  if (!ids_.empty() && (command.op == Op::spawn || command.op == Op::add)) resolve_parent(command, values);

  switch (command.op) {
    case Op::spawn:
      spawned_.push_back(spawn_entity(entities, {command.types, command.type_count}, values));
      if (records_ids_) ids_.set(command.target, spawned_.back());
      break;
    case Op::despawn:
      entities.despawn(entity);
      break;
    case Op::add:
      add_component(entities, entity, command.types[0], values);
      break;
    case Op::remove:
      remove_component(entities, entity, command.types[0]);
      break;
    case Op::set_parent: {
      const Parent parent{resolve(unpack<Target>(values))};
      set_parent(entities, entity, reinterpret_cast<const std::byte*>(&parent));
      break;
    }
    case Op::teleport:
      teleport_entity(entities, entity, unpack<Position>(values));
      break;
    case Op::notify:
      context_.effects.notices.push_back({command.types[0], unpacked(command.types[0], values)});
      break;
    case Op::stop:
      context_.effects.stop = true;
      break;
  }
}

void CommandRunner::request(JobRequest job, const std::string& system) {
  if (job.due && *job.due <= context_.tick.number)
    throw Error(fmt::format("a job cannot be due in tick {}: give the number of a later tick", *job.due));
  context_.effects.jobs.push_back({std::move(job), &system});
}

/// A child is linked to its parent at once, so that id cannot wait to be replaced with the rest.
void CommandRunner::resolve_parent(const Command& command, std::byte* values) const {
  for (const TypeId type : std::span(command.types, command.type_count)) {
    if (type == type_id<Parent> && is_provisional(unpack<Entity>(values)))
      pack(values, resolve_provisional(unpack<Entity>(values)));
    values += packed_size_of(type);
  }
}

Entity CommandRunner::resolve_provisional(Entity id) const {
  if (const Entity* real = ids_.find(id)) return *real;
  context_.warnings->give(
      "a command names a provisional id that stands for no entity: keep what Commands::spawn gives in a component, an "
      "event or a resource that can be saved, where it becomes the real id");
  return id;
}

Entity CommandRunner::resolve(Target target) const {
  if (is_provisional(target)) [[unlikely]]
    return resolve_provisional(target);
  if (target) return target;
  return target.index >= 1 && target.index <= spawned_.size() ? spawned_[target.index - 1] : Entity{};
}

}  // namespace tw::detail
