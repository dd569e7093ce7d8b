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

void for_each_command(const Outbox& outbox, FunctionRef<void(const Command&, const std::byte*)> visit) {
  for (std::size_t offset = 0; offset < outbox.bytes.size();) {
    const auto command = unpack<Command>(&outbox.bytes[offset]);
    offset += sizeof command;
    visit(command, outbox.bytes.data() + offset);
    if (command.op == Op::remove) continue;
    for (const TypeId type : command.types) offset += type->size;
  }
}

}  // namespace

void CommandRunner::run(std::span<Outbox> outboxes, const std::string& system) {
  for (Outbox& outbox : outboxes) {
    spawned_.clear();
    for_each_command(outbox, [this](const Command& command, const std::byte* values) { run(command, values); });
    for (BackgroundJob& job : outbox.jobs) context_.effects.jobs.push_back({std::move(job), &system});
    outbox.clear();
  }
}

void CommandRunner::run(const Command& command, const std::byte* values) {
  Store& store = context_.store;
  const Entity entity = resolve(command.target);
  const bool has_target = command.op != Op::spawn && command.op != Op::notify && command.op != Op::stop;
  if (has_target && !store.locate(entity)) return;

  switch (command.op) {
    case Op::spawn:
      spawned_.push_back(spawn_entity(store, command.types, values));
      break;
    case Op::despawn:
      store.despawn(entity);
      break;
    case Op::add:
      add_component(store, entity, command.types[0], values);
      break;
    case Op::remove:
      remove_component(store, entity, command.types[0]);
      break;
    case Op::set_parent: {
      const Parent parent{resolve(unpack<Target>(values))};
      add_component(store, entity, type_id<Parent>, reinterpret_cast<const std::byte*>(&parent));
      break;
    }
    case Op::teleport:
      teleport_entity(store, entity, unpack<Position>(values));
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
