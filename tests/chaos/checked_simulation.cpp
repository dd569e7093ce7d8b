#include "chaos/checked_simulation.hpp"

#include "chaos/choices.hpp"
#include "chaos/require.hpp"

namespace tw::chaos {
namespace {

constexpr std::size_t history_budget = std::size_t{16} << 20;

}  // namespace

CheckedSimulation::CheckedSimulation(std::uint64_t seed, const Bindings& bindings, const std::function<void()>& on_tick)
    : sim_({.seed = seed,
            .history = true,
            .history_budget = history_budget,
            .history_span = Duration::max(),  // The reference needs the input of every tick since the last load.
            .save_job_timeout = std::chrono::minutes(10)}),
      reference_(seed, folder_ / "start") {
  sim_.add_actions(bindings);
  add_solo_game(sim_, UntimedJobs::start, [this, on_tick](const Tick& tick) {
    rates_[tick.number] = std::round(1 / tick.dt);
    on_tick();
  });
}

void CheckedSimulation::verify() {
  require(sim_.history_bytes() <= history_budget, "history holds {} bytes", sim_.history_bytes());
  reference_.verify(sim_, rates_, notices_.notices());
}

void CheckedSimulation::save(std::uint32_t slot) {
  verify();
  sim_.save(file_of(slot, "game"));
  reference_.save(file_of(slot, "reference"));
  saved_hashes_[slot] = sim_.state_hash();
}

void CheckedSimulation::load(std::uint32_t slot) {
  if (!saved_hashes_.contains(slot)) return;
  sim_.load(file_of(slot, "game"));
  require(sim_.state_hash() == saved_hashes_[slot], "the save of tick {} loads with another hash", sim_.moment().tick);
  reference_.start_from(file_of(slot, "reference"), saved_hashes_[slot]);
  notices_.clear();
  rates_.clear();
}

void CheckedSimulation::step_after_load() {
  sim_.step();
  for (const std::int64_t asked_in : sim_.resource<Totals>().awaited)
    require(asked_in == sim_.moment().tick, "the job of tick {} has not answered after a load", asked_in);
}

void CheckedSimulation::start_recording() {
  stop_recording();
  sim_.record(folder_ / "recording");
  recording_ = true;
}

void CheckedSimulation::stop_recording() {
  if (!std::exchange(recording_, false)) return;
  // A file keeps the ticks that were rewound, so it ends on the present only after a new one.
  sim_.seek(sim_.reach().newest);
  sim_.step();
  sim_.stop_recording();
  Simulation player({.threads = 3, .history = sim_.state_hash() % 2 == 0});
  player.add_actions({});
  add_solo_game(player, UntimedJobs::expect);
  require_replay_ends_on(player, folder_ / "recording", sim_.state_hash());
}

void CheckedSimulation::correct_input(Random& random) {
  const std::int64_t present = sim_.moment().tick;
  const std::int64_t first = std::max(sim_.reach().oldest + 1, present - (random.chance(0.8F) ? 10 : 300));
  for (int left = random_int(random, 1, 3); left > 0 && first <= present; --left) {
    const std::int64_t tick = random_int(random, first, present);
    MessageList input = random.chance(0.7F) ? sim_.input_of(tick) : MessageList();
    if (random.chance(0.7F)) input.push_back(Message::of(random_order(random, false)));
    sim_.correct_input(tick, input);
  }
  if (random.chance(0.8F)) sim_.seek(present);
}

std::filesystem::path CheckedSimulation::file_of(std::uint32_t slot, std::string_view owner) const {
  return folder_ / fmt::format("{}-{}", owner, slot);
}

}  // namespace tw::chaos
