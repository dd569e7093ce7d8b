#include "schedule/system.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <set>

#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

#include "current_error.hpp"
#include "schedule/system_warnings.hpp"

namespace tw::detail {

System::System(SystemDefinition definition, Context& context)
    : name_(std::move(definition.name)),
      options_(std::move(definition.options)),
      startup_(definition.startup),
      changes_captures_(definition.routine.changes_captures),
      context_(context),
      salt_(XXH3_64bits(name_.data(), name_.size())),
      terms_(definition.routine.terms),
      uses_(uses_of(terms_)),
      serial_(options_.serial || changes_captures_ ||
              std::ranges::count(definition.routine.terms, Role::write_resource, &Term::role) > 0),
      exclusive_(startup_ || std::ranges::count(uses_, Use::Kind::world, &Use::kind) > 0),
      profile_(name_, definition.routine.through_pointer),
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
  for (Invocation::Parameter& parameter : parameters()) {
    if (parameter.term.role == Role::events) inboxes_.push_back(&parameter.inbox);
    if (parameter.term.role == Role::commands) commands_.push_back(&parameter.queue);
  }
  if (const std::string words = inboxes_.empty() ? "" : effects(); !words.empty())
    fingerprint_ = XXH3_64bits(words.data(), words.size());
}

std::string System::effects() const {
  std::set<std::string> effects;
  for (const Use& use : uses_) {
    if (!use.type) continue;
    if (use.kind == Use::Kind::event) effects.insert((use.writes ? "sends " : "reads ") + use.type->name());
    if (use.kind != Use::Kind::event && use.writes) effects.insert("writes " + use.type->name());
  }
  std::string text = startup_ ? "runs at start-up" : fmt::format("runs every {}", options_.every);
  if (condition_) text += " on a condition";
  for (const std::string& effect : effects) text += ", " + effect;
  return text;
}

void System::connect() {
  body_.connect(name_);
  if (condition_) condition_->connect(name_);
  if (startup_ && !inboxes_.empty())
    throw Error(fmt::format("start-up system '{}' cannot take events, as it runs only once", name_));
}

void System::attach(EventBus& bus, std::size_t position) {
  position_ = position;
  for (Invocation::Parameter& parameter : parameters()) {
    const auto& [role, type, watched] = parameter.term;
    if (role == Role::send) bus.add_sender(position, type, parameter.queue);
    if (role == Role::events && watched.empty()) bus.add_reader(position, type, parameter.inbox);
  }
}

bool System::begin_run(EventBus& bus) {
  if (!due()) return false;
  Tick tick = context_.tick;
  tick.dt *= static_cast<float>(options_.every);
  tick.key = mix(tick.key ^ salt_);
  try {
    if (!inboxes_.empty()) bus.fetch(position_);
    if (condition_) {
      TICKWORK_ZONE("conditions");
      condition_->begin(tick);
      condition_->call_once();
    }
    if (condition_ && !condition_->take_result()) {
      outcome_ = SystemRun::Outcome::condition_false;
      end_run();
      return false;
    }
    body_.begin(tick);
    outcome_ = SystemRun::Outcome::ran;
    if (per_entity()) loop_.begin(context_.jobs.threads());
  } catch (...) {
    fail();
  }
  return true;
}

void System::end_run() {
  body_.end();
  if (body_.take_result() && !std::exchange(warned_of_random_, true)) warn_of_shared_random(*this, context_);
  for (Inbox* inbox : inboxes_) inbox->clear();
}

bool System::has_commands() const {
  return std::ranges::any_of(commands_, [](CommandQueue* queue) { return !queue->segments().empty(); });
}

void System::run_commands(CommandRunner& runner) {
  try {
    for (CommandQueue* queue : commands_) runner.run(*queue, name_);
  } catch (...) {
    fail();
  }
}

void System::fail() const {
  std::throw_with_nested(
      Error(fmt::format("system '{}' failed at tick {}: {}", name_, context_.tick.number, current_error())));
}

}  // namespace tw::detail
