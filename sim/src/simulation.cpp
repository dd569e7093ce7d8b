#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/simulation.hpp>

#include "simulation_parts.hpp"

namespace tw {

detail::SimulationFiles& detail::files_of(Simulation& sim) { return sim.parts_->files; }

Simulation::Simulation(const SimulationOptions& options) : parts_(std::make_unique<Parts>(*this, options)) {
  store().guard.keep_out(detail::ports_of(*this)->drawing_thread);
}
Simulation::~Simulation() = default;

void Simulation::add_actions(const Bindings& bindings) {
  const auto update = [](Events<ActionSample> samples, Res<Actions> actions) {
    actions->begin_tick();
    for (const ActionSample& sample : samples) actions->apply(sample);
  };
  add_system("actions of the player", update, {.first = true});
  add_resource(Actions{});
  parts_->time.add_actions(bindings);
}

void Simulation::step(std::int64_t count) {
  if (count < 0) throw Error(fmt::format("cannot step {} ticks: use `seek` to go back", count));
  if (count == 0) return;
  parts_->engine.require_whole("step");
  parts_->time.step(count, input());
}

void Simulation::tick(const MessageList& input) {
  parts_->engine.require_whole("tick");
  parts_->time.tick(input);
}

SnapshotRef Simulation::publish() {
  detail::Engine& engine = parts_->engine;
  engine.require_whole("publish");
  engine.schedule().prepare();  // So that a run is refused before it shows anything.
  parts_->time.sync_edits_for_publishing();
  return parts_->publisher.publish(moment(), engine.progress().last_length, engine.jobs());
}

std::uint64_t Simulation::state_hash() {
  parts_->engine.require_whole("state_hash");
  return parts_->engine.digests().total();
}

void Simulation::seek(std::int64_t tick) {
  parts_->engine.require_between_ticks("seek");
  parts_->time.seek(tick);
}

void Simulation::correct_input(std::int64_t tick, const MessageList& input) {
  parts_->engine.require_whole("correct_input");
  parts_->time.correct_input(tick, input);
}

void Simulation::save(const std::filesystem::path& file, std::string_view note) { parts_->files.save(file, note); }
void Simulation::load(const std::filesystem::path& file) { load(file, {}); }

LoadReport Simulation::load(const std::filesystem::path& file, const LoadOptions& options) {
  return parts_->files.load(detail::FrameReader(file), options);
}

void Simulation::record(const std::filesystem::path& file, std::string_view note) { parts_->files.record(file, note); }
void Simulation::replay(const std::filesystem::path& file) { parts_->files.replay(detail::FrameReader(file)); }

void Simulation::open_replay(const std::filesystem::path& file) {
  parts_->files.replay(detail::FrameReader(file), true);
}

void Simulation::close_replay() {
  parts_->engine.require_between_ticks("close_replay");
  parts_->time.close_replay();
}

std::optional<ReplayProgress> Simulation::replay_progress() const { return parts_->time.replay_progress(); }

void Simulation::seek_replay(std::int64_t played, const std::function<bool()>& is_cancelled) {
  parts_->engine.require_between_ticks("seek_replay");
  parts_->time.seek_replay(played, is_cancelled);
}

void Simulation::stop_recording() {
  parts_->engine.require_between_ticks("stop_recording");
  parts_->time.stop_recording();
}

TickRange Simulation::reach() const { return parts_->time.reach(); }
MessageList Simulation::input_of(std::int64_t tick) const { return parts_->time.input_of(tick); }
std::size_t Simulation::history_bytes() const { return parts_->time.history_bytes(); }
bool Simulation::replaying() const { return parts_->time.replaying(); }
std::string Simulation::graph() { return parts_->engine.schedule().to_dot(); }
Simd Simulation::simd() const { return parts_->engine.simd(); }
Jobs& Simulation::jobs() { return parts_->engine.jobs(); }
Moment Simulation::moment() const { return parts_->engine.progress().moment; }
double Simulation::tick_rate() const { return parts_->time.next_rate(); }
bool Simulation::finished() const { return parts_->time.finished(); }
int Simulation::threads() const { return parts_->engine.jobs().threads(); }

void Simulation::set_tick_rate(double rate) {
  parts_->engine.require_between_ticks("set_tick_rate");
  parts_->time.set_rate(rate);
}

void Simulation::set_threads(int threads) {
  parts_->engine.require_between_ticks("set_threads");
  jobs().set_threads(threads);
}

void Simulation::add_routine(std::string name, detail::Routine routine, SystemOptions options, bool startup) {
  parts_->engine.require_between_ticks("add_system");
  detail::Routine condition = std::move(options.when.routine_);
  parts_->engine.schedule().add(
      {std::move(name), std::move(routine), std::move(condition), std::move(options), startup});
}

void Simulation::publish_type(detail::TypeId type) { parts_->publisher.include(type); }

}  // namespace tw
