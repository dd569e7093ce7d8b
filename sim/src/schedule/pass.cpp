#include "schedule/pass.hpp"

#include <tickwork/runtime/detail/zone.hpp>

namespace tw::detail {

std::string joined_names(std::span<System* const> systems) {
  std::string names;
  for (const System* system : systems) names += (system == systems.front() ? "" : " + ") + system->name();
  return names;
}

const char* Pass::run(EventBus& bus) {
  profiled_ = recording_zones() || context_.timed;
  running_.clear();
  for (System* system : systems_) {
    if (system->begin_run(bus)) {
      running_.push_back(system);
    } else if (profiled_) {
      Zone::note(system->profile().name(), ZoneKind::skip);
    }
  }
  if (running_.empty()) return nullptr;

  const char* const name = profiled_ ? zone_name() : nullptr;
  const Zone zone(name);
  const auto start = profiled_ ? std::chrono::steady_clock::now() : std::chrono::steady_clock::time_point();
  if (System& first = *running_.front(); first.per_entity()) {
    find_chunks();
    run_chunks();
  } else {
    run_as(first, [&first] { first.run_once(); });
  }
  for (System* system : running_) system->end_run();
  if (profiled_) report(std::chrono::steady_clock::now() - start);
  return name;
}

const char* Pass::zone_name() {
  if (running_.size() == 1) return running_.front()->profile().name();
  if (zone_name_for_ != running_) zone_name_ = intern_name(joined_names(zone_name_for_ = running_));
  return zone_name_;
}

void Pass::find_chunks() {
  Archetypes& tables = context_.store.entities.tables();
  if (std::exchange(rows_seen_, tables.rows_version()) == tables.rows_version() && chunks_for_ == running_) return;
  chunks_for_ = running_;
  chunks_.clear();
  for (const Table* table : tables.occupied()) {
    const auto selects_it = [table](System* system) { return system->loop().selects(table->index()); };
    if (std::ranges::none_of(running_, selects_it)) continue;
    for (std::uint32_t chunk = 0; chunk < table->chunk_count(); ++chunk)
      chunks_.push_back({table->index(), chunk, static_cast<std::uint32_t>(table->chunk_size(chunk))});
  }
  cheap_.reserve(chunks_.capacity());
  costly_.reserve(chunks_.capacity());
}

void Pass::run_chunks() {
  if (System& first = *running_.front(); first.serial()) {
    run_as(first, [&] { first.loop().run(chunks_); });
    return;
  }

  std::span<const ChunkPlace> uncut = chunks_;
  costly_.clear();
  if (std::ranges::any_of(running_, [](System* system) { return system->loop().cuts_any(); })) {
    cheap_.clear();
    for (const ChunkPlace place : chunks_) {
      const bool cut = std::ranges::any_of(running_, [place](System* system) { return system->loop().cuts(place); });
      (cut ? costly_ : cheap_).push_back(place);
    }
    uncut = cheap_;
  }
  for_ranges(context_.jobs, uncut.size(),
             [&](std::size_t begin, std::size_t end) { run_strips(uncut.subspan(begin, end - begin)); });

  // One chunk for each thread at a time, so that no more spare blocks are in use than with whole chunks.
  for (std::span<const ChunkPlace> left = costly_; !left.empty();) {
    const std::span wave = left.first(std::min<std::size_t>(left.size(), context_.jobs.threads()));
    for (System* system : running_)
      system->loop().run_sliced(wave, context_.jobs, [&](FunctionRef<void()> work) { run_as(*system, work); });
    left = left.subspan(wave.size());
  }
}

void Pass::run_strips(std::span<const ChunkPlace> places) const {
  // A profile has a zone for each system and strip, so its strips are longer.
  const std::size_t strip_rows = running_.size() == 1 ? SIZE_MAX : (profiled_ ? 4 : 1) * chunk_rows;
  while (!places.empty()) {
    std::size_t count = 0;
    for (std::size_t rows = 0; count < places.size() && rows < strip_rows; ++count) rows += places[count].rows;
    for (System* system : running_) run_as(*system, [&] { system->loop().run(places.first(count)); });
    places = places.subspan(count);
  }
}

void Pass::run_as(System& system, FunctionRef<void()> work) const {
  try {
    profiled_ ? system.profile().watch(work, running_.size() > 1) : work();
  } catch (...) {
    system.fail();
  }
}

/// Fused systems share the pass's length by how busy each was.
void Pass::report(Duration length) const {
  Duration busy{1};
  for (System* system : running_) busy += system->profile().busy();
  for (System* system : running_) {
    const double share = running_.size() > 1 ? to_seconds(system->profile().busy()) / to_seconds(busy) : 1;
    system->profile().end_run(std::chrono::duration_cast<Duration>(length * share), running_.size() > 1,
                              system->last_run().entities);
  }
}

}  // namespace tw::detail
