#include <fmt/core.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/simulation.hpp>

#include "background_jobs.hpp"
#include "input_reader.hpp"
#include "schedule/schedule.hpp"
#include "world/hierarchy.hpp"
#include "world/phase_scope.hpp"
#include "world/publisher.hpp"
#include "world/state_hash.hpp"

namespace tw {
namespace {

Simd choose_simd(Simd wanted) {
  if (!is_supported(wanted)) throw Error(fmt::format("this processor lacks {}: use auto", to_string(wanted)));
  if (wanted != Simd::automatic) return wanted;
  for (const Simd widest : {Simd::avx512, Simd::avx2}) {
    if (is_supported(widest)) return widest;
  }
  return Simd::baseline;
}

}  // namespace

struct Simulation::Parts {
  Parts(Simulation& sim, const SimulationOptions& options)
      : jobs({options.threads, options.inline_below}),
        context{sim, sim.store(), jobs, choose_simd(options.simd), options.seed},
        schedule(context),
        publisher(sim.store()),
        background(sim.input()),
        input(sim.add_resource(Input{})) {}

  void check_between_ticks(std::string_view what) const {
    if (context.store.phase != detail::Phase::between_ticks) {
      throw Error(fmt::format("{} cannot be called from inside a system or `each`", what));
    }
  }

  void check_whole(std::string_view what) const {
    check_between_ticks(what);
    if (failed) throw Error(fmt::format("tick {} failed half way, so this world cannot go on", moment.tick + 1));
  }

  Jobs jobs;
  detail::Context context;
  detail::Schedule schedule;
  detail::Publisher publisher;
  detail::BackgroundJobs background;
  Input& input;
  MessageList step_input;

  double rate = 0;
  Duration length{};       // Of the next tick.
  Duration last_length{};  // Of the one that led to `moment`.
  Moment moment;
  bool failed = false;
};

Simulation::Simulation(const SimulationOptions& options) : parts_(std::make_unique<Parts>(*this, options)) {
  set_tick_rate(options.tick_rate);
}

Simulation::~Simulation() = default;

void Simulation::step(std::int64_t count) {
  if (count < 0) throw Error(fmt::format("cannot step {} ticks: the count must not be negative", count));
  for (std::int64_t i = 0; i < count && (i == 0 || !finished()); ++i) {
    parts_->check_whole("step");
    parts_->step_input.clear();
    input().take(Duration::max(), parts_->step_input);
    tick(parts_->step_input);
  }
}

void Simulation::tick(const MessageList& input) {
  Parts& parts = *parts_;
  parts.check_whole("tick");
  parts.schedule.prepare();
  parts.background.check();

  detail::Context& context = parts.context;
  const Moment next{parts.moment.tick + 1, parts.moment.time + parts.length};
  context.tick = {next.tick, static_cast<float>(1 / parts.rate), next.time,
                  detail::mix(detail::mix(context.seed) + static_cast<std::uint64_t>(next.tick))};
  context.effects.stop = false;
  parts.failed = true;
  {
    const detail::PhaseScope ticking(store(), detail::Phase::exclusive);
    store().begin_tick();
    detail::InputReader::advance(parts.input, input);
    for (std::size_t i = 0; i < input.size(); ++i) parts.schedule.deliver(input[i]);
    parts.schedule.run();
    despawn_orphans(store());
    store().end_tick();
  }
  parts.failed = false;
  parts.moment = next;
  parts.last_length = parts.length;

  detail::Effects& effects = context.effects;
  for (std::size_t i = 0; i < effects.notices.size(); ++i) notices().push(next.tick, effects.notices[i]);
  for (detail::Effects::Job& job : effects.jobs) parts.background.start(std::move(job.work), *job.system);
  effects.notices.clear();
  effects.jobs.clear();
}

SnapshotRef Simulation::publish() {
  parts_->check_whole("publish");
  parts_->schedule.prepare();  // So that a run is refused before it shows anything.
  return parts_->publisher.publish(parts_->moment, parts_->last_length, parts_->jobs);
}

std::uint64_t Simulation::state_hash() {
  Parts& parts = *parts_;
  parts.check_whole("state_hash");
  detail::Digests digests;
  digests.add_value("time", parts.moment.tick);
  digests.add_value("time", parts.moment.time.count());
  digests.add_value("time", parts.rate);
  digests.add_value("seed", parts.context.seed);
  digests.add_store(store(), parts.jobs);
  for (detail::System& system : parts.schedule.systems()) {
    for (const auto& parameter : system.parameters()) {
      if (!parameter.inbox.empty())
        digests.add_values(parameter.term.type->name(), parameter.term.type, parameter.inbox);
    }
  }
  return digests.total();
}

std::string Simulation::graph() { return parts_->schedule.to_dot(); }
Simd Simulation::simd() const { return parts_->context.simd; }
Jobs& Simulation::jobs() { return parts_->jobs; }
Moment Simulation::moment() const { return parts_->moment; }
double Simulation::tick_rate() const { return parts_->rate; }
bool Simulation::finished() const { return parts_->context.effects.stop; }
int Simulation::threads() const { return parts_->jobs.threads(); }

void Simulation::set_tick_rate(double rate) {
  parts_->check_between_ticks("set_tick_rate");
  parts_->length = tick_length(rate);
  parts_->rate = rate;
}

void Simulation::set_threads(int threads) {
  parts_->check_between_ticks("set_threads");
  parts_->jobs.set_threads(threads);
}

void Simulation::add_routine(std::string name, detail::Routine routine, SystemOptions options, bool startup) {
  parts_->check_between_ticks("add_system");
  detail::Routine condition = std::move(options.when.routine_);
  parts_->schedule.add({std::move(name), std::move(routine), std::move(condition), std::move(options), startup});
}

void Simulation::publish_type(detail::TypeId type) { parts_->publisher.include(type); }

}  // namespace tw
