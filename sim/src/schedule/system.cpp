#include "schedule/system.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <tickwork/runtime/error.hpp>

#include "current_error.hpp"

namespace tw::detail {

void Subscriptions::add(TypeId event, Inbox& inbox) {
  const auto found = std::ranges::find(entries_, event, &Entry::event);
  (found == entries_.end() ? entries_.emplace_back(Entry{event}) : *found).readers.push_back(&inbox);
}

std::span<Inbox* const> Subscriptions::readers_of(TypeId event) const {
  const auto found = std::ranges::find(entries_, event, &Entry::event);
  return found == entries_.end() ? std::span<Inbox* const>() : found->readers;
}

System::System(SystemDefinition definition, Context& context)
    : name_(std::move(definition.name)),
      options_(std::move(definition.options)),
      startup_(definition.startup),
      changes_captures_(definition.routine.changes_captures),
      context_(context),
      salt_(XXH3_64bits(name_.data(), name_.size())),
      uses_(uses_of(definition.routine.terms)),
      serial_(options_.serial || changes_captures_ ||
              std::ranges::count(definition.routine.terms, Role::write_resource, &Term::role) > 0),
      exclusive_(startup_ || std::ranges::count(uses_, Use::Kind::world, &Use::kind) > 0),
      body_(std::move(definition.routine), context) {
  if (options_.every < 1) {
    throw Error(fmt::format("system '{}' cannot run every {} ticks: use 1 or more", name_, options_.every));
  }
  if (const auto conflict = conflict_within(uses_)) throw Error(fmt::format("system '{}' {}", name_, *conflict));
  if (options_.serial || changes_captures_) uses_.push_back({Use::Kind::captures, nullptr, true});
  if (startup_) uses_.push_back({Use::Kind::world, nullptr, true});
  if (definition.condition.run) {
    std::ranges::copy(uses_of(definition.condition.terms), std::back_inserter(uses_));
    condition_.emplace(std::move(definition.condition), context);
  }
}

void System::connect(Subscriptions& subscriptions) {
  body_.connect(name_);
  if (condition_) condition_->connect(name_);
  for (Invocation::Parameter& parameter : parameters()) {
    if (parameter.term.role != Role::events) continue;
    if (startup_) throw Error(fmt::format("start-up system '{}' cannot take events, as it runs only once", name_));
    subscriptions.add(parameter.term.type, parameter.inbox);
  }
}

void System::run(const Subscriptions& subscriptions) {
  Tick tick = context_.tick;
  tick.dt *= static_cast<float>(options_.every);
  tick.key = mix(tick.key ^ salt_);
  try {
    if (!condition_ || condition_->run(tick, true)) body_.run(tick, serial_);
  } catch (...) {
    fail();
  }

  // First all that it read, so that it may send to itself.
  for (Invocation::Parameter& parameter : parameters()) parameter.inbox.clear();
  for (Invocation::Parameter& parameter : parameters()) {
    if (parameter.term.role != Role::send) continue;
    const std::span<Inbox* const> readers = subscriptions.readers_of(parameter.term.type);
    for (CommandBuffer& buffer : parameter.buffers) {
      for (Inbox* inbox : readers) inbox->insert(inbox->end(), buffer.bytes.begin(), buffer.bytes.end());
      buffer.clear();
    }
  }
}

void System::run_commands(CommandRunner& runner) {
  try {
    for (Invocation::Parameter& parameter : parameters()) {
      if (parameter.term.role == Role::commands) runner.run(parameter.buffers, name_);
    }
  } catch (...) {
    fail();
  }
}

void System::fail() const {
  std::throw_with_nested(
      Error(fmt::format("system '{}' failed at tick {}: {}", name_, context_.tick.number, current_error())));
}

}  // namespace tw::detail
