#include "chaos/reference.hpp"

#include <tickwork/runtime/locator.hpp>
#include <tickwork/sim/replica.hpp>

#include "chaos/require.hpp"

namespace tw::chaos {

Reference::Reference(std::uint64_t seed, std::filesystem::path first_save)
    : sim_({.seed = seed, .threads = 1, .simd = Simd::baseline}), start_file_(std::move(first_save)) {
  // The input holds the actions' values already, and `add_actions` would add its own.
  sim_.add_resource(Actions{});
  sim_.add_system("apply actions", [](Events<ActionSample> samples, Res<Actions> actions) {
    actions->begin_tick();
    for (const ActionSample& sample : samples) actions->apply(sample);
  });
  add_solo_game(sim_, UntimedJobs::expect);
  sim_.save(start_file_);
  start_hash_ = sim_.state_hash();
}

void Reference::verify(Simulation& sim, const TickRates& rates, const Notices& heard) {
  // It loads only when it must, so that it also shows what a save has lost.
  if (sim_.state_hash() != start_hash_) sim_.load(start_file_);
  const std::int64_t first = sim_.moment().tick;
  const std::int64_t last = sim.moment().tick;
  Replica(sim_).confirm(last);  // Then a tick gets the input that it is given, and none from this machine's controls.
  notices_.clear();
  for (std::int64_t tick = first + 1; tick <= last; ++tick) {
    sim_.set_tick_rate(rates.at(tick));
    sim_.tick(sim.input_of(tick));
    notices_.drain();
    sim_.notices().drain(tick, [](Message) {});
  }
  require(sim.state_hash() == sim_.state_hash(), "ticks {} to {} differ from their rerun in: {}", first, last,
          differing_hashes(Replica(sim).hashes().parts, Replica(sim_).hashes().parts));
  require_same_notices(heard, notices_.notices(), first, last);
}

void Reference::verify_snapshot(const Snapshot& snapshot) {
  require(snapshot.size() == sim_.size(), "a snapshot has {} objects of {}", snapshot.size(), sim_.size());
  Locator locator;
  sim_.each([&](Entity entity, const Position& position, const Unit& unit) {
    const auto* place = locator.get<Position>(snapshot, entity);
    const auto* shown = locator.get<Unit>(snapshot, entity);
    require(place && glm::vec3(*place) == glm::vec3(position) && shown && shown->name == unit.name &&
                shown->path == unit.path && shown->wounds == unit.wounds,
            "the snapshot of tick {} has a stale unit", snapshot.tick());
  });
}

void Reference::start_from(const std::filesystem::path& file, std::uint64_t hash) {
  std::filesystem::copy_file(file, start_file_, std::filesystem::copy_options::overwrite_existing);
  start_hash_ = hash;
}

void require_replay_ends_on(Simulation& player, const std::filesystem::path& recording, std::uint64_t hash) {
  player.replay(recording);
  while (player.replaying()) player.step(1000);
  require(player.state_hash() == hash, "a replay ends on another hash, at tick {}", player.moment().tick);

  player.open_replay(recording);
  const std::int64_t length = player.replay_progress().value_or(ReplayProgress{}).length;
  const auto place = static_cast<std::int64_t>(hash % (length + 1));
  player.seek_replay(place);
  const std::uint64_t hash_at_place = player.state_hash();
  player.seek_replay(length);
  require(player.state_hash() == hash, "a timeline of {} ticks ends on another hash", length);
  player.seek_replay(place);
  require(player.state_hash() == hash_at_place, "place {} of a timeline has two states", place);
  player.close_replay();
}

}  // namespace tw::chaos
