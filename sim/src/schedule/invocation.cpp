#include "schedule/invocation.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

bool has_buffers(Role role) { return role == Role::commands || role == Role::send; }

void* resource_for(const std::string& system, const Store& store, TypeId type) {
  if (const Resource* resource = store.resources.find(type)) return resource->object.get();
  throw Error(fmt::format("system '{}' takes the resource {}, which the world lacks: call add_resource first", system,
                          type->name()));
}

bool is_only_a_resource(const Store& store, TypeId type) {
  return store.resources.find(type) != nullptr && !store.entities.tables().any_has(type);
}

}  // namespace

Invocation::Invocation(Routine routine, Context& context) : routine_(std::move(routine)), context_(context) {
  const auto select = [&](std::span<const Term> terms) {
    return std::make_unique<Selection>(context.store.entities, terms, &context.jobs, &context.simd);
  };
  if (std::ranges::any_of(routine_.terms, is_per_entity, &Term::role)) entities_ = select(routine_.terms);
  for (const Term& term : routine_.terms) {
    parameters_.push_back({term, term.role == Role::query || term.role == Role::lookup ? select(term.terms) : nullptr});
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

bool Invocation::run(const Tick& tick, bool serial) {
  tick_ = tick;
  if (!entities_) {
    prepare(1);
    bind(shared_, 0);
    return routine_.run(shared_, context_.simd);
  }

  entities_->refresh();
  const std::size_t chunks = entities_->chunk_count();
  prepare(chunks);
  const auto run_chunk = [this, serial](std::size_t chunk) {
    entities_->visit_once(chunk, serial, [&](Call& call) {
      bind(call, chunk);
      routine_.run(call, context_.simd);
    });
  };
  if (serial) {
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) run_chunk(chunk);
  } else {
    context_.jobs.parallel_for(chunks, run_chunk);
  }
  return true;
}

void Invocation::prepare(std::size_t chunks) {
  for (Parameter& parameter : parameters_) {
    if (parameter.selection) parameter.selection->refresh();
    if (has_buffers(parameter.term.role) && parameter.buffers.size() < chunks) parameter.buffers.resize(chunks);
  }
}

void Invocation::bind(Call& call, std::size_t chunk) {
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    Parameter& parameter = parameters_[i];
    if (has_buffers(parameter.term.role)) {
      parameter.buffers[chunk].claim(loop_depth(context_.jobs));
      call.out[i] = &parameter.buffers[chunk];
    } else if (!is_per_entity(parameter.term.role)) {
      call.in[i] = shared_.in[i];
      call.out[i] = shared_.out[i];
    }
  }
}

}  // namespace tw::detail
