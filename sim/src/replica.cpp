#include <tickwork/sim/replica.hpp>

#include "files/excerpt.hpp"
#include "files/program.hpp"
#include "simulation_parts.hpp"
#include "values/encoding.hpp"

namespace tw {

std::int64_t Checkpoint::tick() const { return save_->state.progress.moment.tick; }

std::future<std::vector<std::byte>> Checkpoint::pack() const {
  constexpr std::size_t quick_bytes = std::size_t{1} << 20;  // This much is packed in a few milliseconds.
  const bool is_quick = save_->state.due_jobs.empty() && detail::memory_of(save_->state) <= quick_bytes;
  return std::async(is_quick ? std::launch::deferred : std::launch::async, [save = save_] {
    detail::MemorySink file;
    save->write(file);
    return std::move(file.bytes);
  });
}

std::string Replica::app() const { return sim_->parts_->files.app_name(); }

std::vector<ProgramPart> Replica::program() const {
  detail::Engine& engine = sim_->parts_->engine;
  engine.require_between_ticks("program");
  engine.schedule().prepare();
  return detail::program_with_types(engine);
}

std::vector<std::string> Replica::users_of(const TypeDescription& type) const {
  const auto is_of_type = [&type](const detail::Use& use) { return use.type && use.type->name() == type.name; };
  std::vector<std::string> names;
  for (const detail::System& system : sim_->parts_->engine.schedule().systems()) {
    if (std::ranges::any_of(system.uses(), is_of_type)) names.push_back(system.name());
  }
  return names;
}

StateHashes Replica::hashes() const {
  sim_->parts_->engine.require_whole("hashes");
  const detail::Digests digests = sim_->parts_->engine.digests();
  return {digests.total(), digests.parts(), digests.bytes_read()};
}

Checkpoint Replica::checkpoint() const {
  return Checkpoint(std::make_shared<const detail::Save>(sim_->parts_->files.capture()));
}

void Replica::load(std::string name, std::span<const std::byte> save, std::size_t max_memory) const {
  detail::FrameReader in(std::move(name), save, max_memory);
  detail::ValueReader values(in);
  // Netcode is about to check for history, and must not count on a borrowed one.
  sim_->parts_->time.release_borrowed_history();
  sim_->parts_->files.load(values);
}

void Replica::confirm(std::int64_t tick) const {
  sim_->parts_->engine.require_between_ticks("confirm");
  sim_->parts_->time.confirm(tick);
}

void Replica::drop_predictions() const {
  sim_->parts_->engine.require_between_ticks("drop_predictions");
  sim_->parts_->time.drop_predictions();
}

void Replica::smooth_corrections(Duration duration) const { sim_->parts_->publisher.smoother().set_duration(duration); }
void Replica::hold(detail::TypeId notice) const { sim_->parts_->time.hold_until_confirmed(notice); }

std::vector<std::byte> detail::to_bytes(Message value) {
  Bytes scratch;
  const std::span bytes = encoded(value, scratch);
  return {bytes.begin(), bytes.end()};
}

void detail::from_bytes(std::span<const std::byte> bytes, TypeId type, void* value) {
  const LoadOptions options;
  LoadReport report;
  MigrationPlanner planner(options, report);
  if (type->size == 0 && !bytes.empty()) throw Error(type->name() + " has more bytes than its values take");
  try {
    Migration(planner, type->description(), type).read(bytes, static_cast<std::byte*>(value), 1, [](std::size_t) {});
  } catch (const Unloadable& error) {
    throw Error(one_line(error.what()));
  }
}

}  // namespace tw
