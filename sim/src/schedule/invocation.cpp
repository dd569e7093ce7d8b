#include "schedule/invocation.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

void* resource_for(const std::string& system, const Store& store, TypeId type) {
  if (const Resource* resource = store.resources.find(type)) return resource->object.get();
  throw Error(fmt::format("system '{}' takes the resource {}, which the world lacks: call add_resource first", system,
                          type->name()));
}

bool is_only_a_resource(Store& store, TypeId type) {
  return store.resources.find(type) != nullptr && store.entities.tables().components().find(type) == nullptr;
}

}  // namespace

Invocation::Invocation(Routine routine, Context& context)
    : routine_(std::move(routine)), context_(context), parameters_(routine_.terms.size()) {
  const auto select = [&](std::span<const Term> terms) {
    return std::make_unique<Selection>(context.store.entities, terms, &context.jobs, &context.simd);
  };
  if (std::ranges::any_of(routine_.terms, is_per_entity, &Term::role)) entities_ = select(routine_.terms);
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    const Term& term = parameters_[i].term = routine_.terms[i];
    if (term.role == Role::commands || term.role == Role::send) buffered_.push_back(i);
    if (term.role == Role::commands) parameters_[i].source = context.command_sources++;
    if (term.role == Role::events) parameters_[i].inbox = Inbox(term.type);
    if (term.role != Role::query && term.role != Role::lookup) continue;
    parameters_[i].selection = select(term.terms);
    selections_.push_back(parameters_[i].selection.get());
  }
}

void Invocation::connect(const std::string& system) {
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    Parameter& parameter = parameters_[i];
    const Role role = parameter.term.role;
    if (role == Role::read_resource) shared_.in[i] = resource_for(system, context_.store, parameter.term.type);
    if (role == Role::write_resource) shared_.out[i] = resource_for(system, context_.store, parameter.term.type);
    if (is_per_entity(role) && is_only_a_resource(context_.store, parameter.term.type)) {
      throw Error(fmt::format("system '{0}' takes {1} as a component, but it is a resource: take tw::Res<{1}>", system,
                              parameter.term.type->name()));
    }
    if (role == Role::tick) shared_.in[i] = &tick_;
    if (role == Role::events) shared_.in[i] = &parameter.inbox;
    if (role == Role::poses) shared_.in[i] = &context_.store.entities;
    if (role == Role::jobs) shared_.out[i] = &context_.jobs;
    if (role == Role::world) shared_.out[i] = &context_.world;
    if (parameter.selection) shared_.out[i] = static_cast<Rows*>(parameter.selection.get());
  }
}

void Invocation::begin(const Tick& tick) {
  tick_ = tick;
  if (entities_) entities_->refresh();
  for (Selection* selection : selections_) selection->refresh_for_rows();
}

std::optional<std::size_t> Invocation::entity_count() const {
  if (entities_) return entities_->size();
  std::optional<std::size_t> most;
  for (const Selection* selection : selections_) most = std::max(most.value_or(0), selection->size());
  return most;
}

void Invocation::end() {
  for (const std::size_t index : buffered_) parameters_[index].queue.sort();
}

/// The buffers lie on the stack, one at each level of the recursion. Only those that have been used are kept.
void Invocation::call_with_buffers(Call& call, std::size_t made) {
  if (made == buffered_.size()) {
    run(call);
    return;
  }
  Parameter& parameter = parameters_[buffered_[made]];
  CommandBuffer buffer(*context_.store.pool, loop_depth(context_.jobs),
                       {mix(tick_.number), parameter.source, call.first_row}, parameter.queue.ids_requested);
  call.out[buffered_[made]] = &buffer;
  call_with_buffers(call, made + 1);
  call.out[buffered_[made]] = nullptr;
  if (!buffer.bytes.empty() || !buffer.jobs.empty()) parameter.queue.add(call.first_row, std::move(buffer));
}

/// Fills the stack deeply enough for a system that holds one or two of the largest components.
void Invocation::fill_stack(std::byte value) {
  std::array<std::byte, 4 * max_component_size> stack;
  stack.fill(value);
  escape(stack.data());
}

}  // namespace tw::detail
