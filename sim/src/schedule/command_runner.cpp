#include "schedule/command_runner.hpp"

#include <cstring>

#include "world/hierarchy.hpp"

namespace tw::detail {
namespace {

template <class T>
T unpack(const std::byte* bytes) {
  T value{};
  std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
  return value;
}

void for_each_command(const CommandBuffer& buffer, FunctionRef<void(const Command&, const std::byte*)> visit) {
  for (std::size_t offset = 0; offset < buffer.bytes.size();) {
    const auto command = unpack<Command>(&buffer.bytes[offset]);
    offset += sizeof command;
    visit(command, buffer.bytes.data() + offset);
    if (command.op == Op::remove) continue;
    for (const TypeId type : command.types) offset += type->size;
  }
}

}  // namespace

void CommandRunner::run(std::span<CommandBuffer> buffers, const std::string& system) {
  for (CommandBuffer& buffer : buffers) {
    spawned_.clear();
    for_each_command(buffer, [this](const Command& command, const std::byte* values) { run(command, values); });
    for (JobRequest& job : buffer.jobs) context_.effects.jobs.push_back({std::move(job), &system});
    buffer.clear();
  }
}

void CommandRunner::run(const Command& command, const std::byte* values) {
  Entities& entities = context_.store.entities;
  const Entity entity = resolve(command.target);
  const bool has_target = command.op != Op::spawn && command.op != Op::notify && command.op != Op::stop;
  if (has_target && !entities.locate(entity)) return;

  switch (command.op) {
    case Op::spawn:
      spawned_.push_back(spawn_entity(entities, command.types, values));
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
      add_component(entities, entity, type_id<Parent>, reinterpret_cast<const std::byte*>(&parent));
      break;
    }
    case Op::teleport:
      teleport_entity(entities, entity, unpack<Position>(values));
      break;
    case Op::notify:
      context_.effects.notices.push_back({command.types[0], values});
      break;
    case Op::stop:
      context_.effects.stop = true;
      break;
  }
}

Entity CommandRunner::resolve(Target target) const {
  if (target) return target;
  return target.index >= 1 && target.index <= spawned_.size() ? spawned_[target.index - 1] : Entity{};
}

}  // namespace tw::detail
