#include "engine.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/detail/float_mode.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

#include "world/field_edit.hpp"

namespace tw::detail {
namespace {

/// Memory that has been unused for this many ticks goes back to the system.
constexpr std::uint64_t ticks_between_trims = 64;

Simd choose_simd(Simd wanted) {
  if (!is_supported(wanted)) throw Error(fmt::format("this processor lacks {}: use auto", to_string(wanted)));
  if (wanted != Simd::automatic) return wanted;
  for (const Simd widest : {Simd::avx512, Simd::avx2}) {
    if (is_supported(widest)) return widest;
  }
  return Simd::baseline;
}

State::ResourceValue value_of(const Resource& resource) {
  State::ResourceValue copy{resource.type, {}};
  resource.copy_to(copy.value);
  return copy;
}

}  // namespace

Engine::Engine(World& world, Store& store, const SimulationOptions& options)
    : jobs_({options.threads, options.inline_below}),
      context_{world, store, jobs_, choose_simd(options.simd), std::make_shared<Warnings>(options.on_warning)},
      schedule_(context_),
      input_(world.add_resource(Input{})),
      progress_{.rate = options.tick_rate, .seed = options.seed} {
  tick_length(options.tick_rate);  // Throws if it is out of range.
}

void Engine::require_between_ticks(std::string_view what) const {
  store().guard.require_not_drawing();
  if (store().guard.phase() == Phase::between_ticks) return;
  throw Error(fmt::format("{} cannot be called from inside a system, `each` or `step_through`", what));
}

void Engine::require_whole(std::string_view what) const {
  require_between_ticks(what);
  if (failed_)
    throw Error(fmt::format("tick {} failed half way, so this world cannot go on: seek or load first", present() + 1));
}

void Engine::require_capturable(std::string_view what) {
  if (const std::string obstacle = obstacle_to_capture(); !obstacle.empty())
    throw Error(fmt::format("{} {}", what, obstacle));
}

std::string Engine::obstacle_to_capture() {
  for (const Resource& resource : store().resources.all()) {
    if (resource.rebuilt_each_tick || resource.is_saved()) continue;
    return fmt::format(
        "cannot cover the resource {}, which is not plain data: use tw::List and tw::String in it, or give it a "
        "`describe_fields`, or `std::vector<std::byte> save() const` and `void load(std::span<const std::byte>)`",
        resource.type->name());
  }
  for (const System& system : schedule_.systems()) {
    if (!system.changes_captures()) continue;
    return fmt::format("cannot cover what the mutable system '{}' has captured: keep that in a resource",
                       system.name());
  }
  return {};
}

void Engine::run_tick(const TickInput& input, const StepObserver* observer) {
  const StandardFloatMode standard;
  schedule_.prepare();
  const double rate = input.new_rate == 0 ? progress_.rate : input.new_rate;
  const Duration length = tick_length(rate);
  const Moment next{present() + 1, progress_.moment.time + length};
  context_.tick = {next.tick, static_cast<float>(1 / rate), next.time,
                   mix(mix(progress_.seed) + static_cast<std::uint64_t>(next.tick))};
  effects().clear();
  if (resources_seen_ != store().resources.all().size()) initial_resources();

  failed_ = true;
  runs_ = RunsSource::none;
  const bool timed = recording_zones() || context_.timed;
  const auto ticking = store().guard.enter(Phase::exclusive);
  if (++ticks_run_ % ticks_between_trims == 0) trim_memory();
  store().entities.begin_tick(jobs_);
  take_input(input.messages, observer);
  if (!due_jobs_.empty()) deliver_due_jobs();
  if (observer) {
    schedule_.run_observed(*observer);
  } else {
    schedule_.run();
  }
  std::size_t alive = store().entities.size();
  const auto report_deaths = [&](ChangeSource source) {
    if (observer)
      (*observer)({source, nullptr, std::exchange(alive, store().entities.size()) == store().entities.size()});
  };
  store().lifetimes.despawn_expired(store().entities, next.time, jobs_);
  report_deaths(ChangeSource::lifetime);
  despawn_orphans(store().entities, &jobs_);
  report_deaths(ChangeSource::parent);
  store().entities.end_tick(jobs_);
  store().entities.reactions().deliver();
  take_due_jobs();
  failed_ = false;
  runs_ = timed ? RunsSource::timed : RunsSource::untimed;
  progress_ = {next, length, rate, progress_.seed};
}

/// Edits come first, so that reactions report them in the same tick.
void Engine::take_input(const MessageList& messages, const StepObserver* observer) {
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const std::optional<FieldEdit> edit = messages[i].as<FieldEdit>();
    if (!edit || !try_to_apply(*edit, store())) continue;
    input_reader_.invalidate();
    if (observer) (*observer)({ChangeSource::edit});
  }
  store().entities.reactions().deliver();
  input_reader_.advance(input_, messages);
  for (std::size_t i = 0; i < messages.size(); ++i) {
    if (messages[i].type() != type_id<FieldEdit>) schedule_.deliver(messages[i]);
  }
  if (observer) (*observer)({ChangeSource::input});
}

std::span<const State::ResourceValue> Engine::initial_resources() {
  const std::vector<Resource>& resources = store().resources.all();
  if (resources_seen_ == resources.size()) return initial_resources_;
  for (const Resource& resource : resources) {
    if (!resource.is_saved() || std::ranges::count(initial_resources_, resource.type, &State::ResourceValue::type) > 0)
      continue;
    initial_resources_.push_back(value_of(resource));
  }
  resources_seen_ = resources.size();
  return initial_resources_;
}

Engine::Runs Engine::last_runs() {
  if (runs_ == RunsSource::none) return std::nullopt;
  if (runs_ == RunsSource::given) return given_runs_;
  std::vector<SystemRun> runs;
  for (const System& system : schedule_.systems()) {
    runs.push_back(system.last_run());
    if (runs_ == RunsSource::untimed) runs.back().time.reset();
  }
  return runs;
}

void Engine::set_last_runs(Runs runs) {
  runs_ = runs ? RunsSource::given : RunsSource::none;
  given_runs_ = std::move(runs).value_or(std::vector<SystemRun>());
}

State Engine::capture() {
  State state{progress_, store().entities.image(), {}, {}, due_jobs_};
  for (const Resource& resource : store().resources.all()) {
    if (resource.is_saved()) state.resources.push_back(value_of(resource));
  }
  for (const auto& [system, parameter] : schedule_.readers())
    state.unread.push_back(
        {system->name(), system->fingerprint(), store().entities.reactions().with_pending(parameter->inbox)});
  return state;
}

void Engine::restore(const State& state) {
  failed_ = true;
  runs_ = RunsSource::none;
  for (const auto& [type, value] : state.resources) store().resources.find(type)->assign(value);
  store().entities.restore(state.entities);
  for (System& system : schedule_.systems()) {
    for (Invocation::Parameter& parameter : system.parameters()) parameter.queue.clear();
  }
  for (const auto& [system, parameter] : schedule_.readers()) {
    parameter->inbox.clear();
    for (const auto& [reader, fingerprint, events] : state.unread) {
      if (events.type() == parameter->term.type && reader == system->name()) parameter->inbox = events;
    }
  }
  due_jobs_ = state.due_jobs;
  new_due_jobs_ = 0;
  input_reader_.invalidate();
  effects().clear();
  progress_ = state.progress;
  failed_ = false;
}

Digests Engine::digests(bool format_1) {
  TICKWORK_ZONE("hash");
  Digests digests(format_1);
  digests.add_value("time", present());
  digests.add_value("time", progress_.moment.time.count());
  digests.add_value("time", progress_.rate);
  digests.add_value("seed", progress_.seed);
  digests.add_store(store(), free_id_hasher_, jobs_);
  for (const auto& [system, parameter] : schedule_.readers()) {
    const Values unread = store().entities.reactions().with_pending(parameter->inbox);
    if (!unread.empty()) digests.add_values(unread.type(), unread.data(), unread.size());
  }
  // A result counts once it has arrived, so that a hash never waits for one.
  for (const DueJobRef& job : due_jobs_) {
    if (schedule_.has_reader(job->type())) digests.add_value("jobs for " + job->type()->name(), job->due());
  }
  return digests;
}

void Engine::deliver_due_jobs() {
  const auto is_due = [this](const DueJobRef& job) { return job->due() == context_.tick.number; };
  for (const DueJobRef& job : due_jobs_) {
    if (!is_due(job)) continue;
    TICKWORK_ZONE("wait for a job");
    schedule_.deliver({job->type(), job->result().data()});
    effects().answer_bytes += job->result().memory();
  }
  std::erase_if(due_jobs_, is_due);
}

void Engine::take_due_jobs() {
  new_due_jobs_ = 0;
  for (auto& [request, system] : effects().jobs) {
    if (!request.due) continue;
    due_jobs_.push_back(std::make_shared<DueJob>(*request.due, request.result, std::move(request.work), *system));
    ++new_due_jobs_;
  }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the world
void Engine::trim_memory() {
  store().entities.trim_memory();
  store().pool->release_idle();
}

}  // namespace tw::detail
