#include <gmock/gmock.h>

#include "net/arena.hpp"

namespace arena {
namespace {

#ifdef TICKWORK_SANITIZED
constexpr int match_count = 6;
#elif defined(TICKWORK_EMULATED)
constexpr int match_count = 20;
#else
constexpr int match_count = 200;
#endif

/// A whole match, with everything about it drawn from a seed.
class RandomMatch {
 public:
  explicit RandomMatch(std::uint64_t seed) : random_(seed) {
    room_.seed = seed << 8;
    room_.period = 8ms;
    const int players = 2 + below(random_.chance(0.15F) ? 15 : 4);
    const bool plays = random_.chance(0.7F);
    const int early = 1 + below(players);
    host_ = &room_.host(room_.add(draw_options(last_tick)), {.players = early, .plays = plays});
    for (int player = plays ? 1 : 0; player < players + below(3); ++player) {
      const bool spectates = player >= players;
      plans_.push_back({.machine = &room_.add(draw_options({})),
                        .spectates = spectates,
                        .joins = player < early ? 0 : 1 + below(last_tick / 2),
                        .fault = static_cast<Fault>(std::max(below(10) - 5, 0)),
                        .fault_tick = 20 + below(last_tick - 40)});
      plans_.back().machine->frozen = true;
    }
    for (Machine& machine : room_.machines) machine.clock_speed = random_.between(0.998F, 1.002F);
  }

  void play() {
    ASSERT_TRUE(room_.run_until([this] {
      for (Plan& plan : plans_) follow(plan);
      for (Machine& machine : room_.machines) act(machine);
      return room_.is_over();
    }));
  }

  void check() {
    ASSERT_EQ(host_->tick(), last_tick) << host_->message();
    EXPECT_EQ(host_->tally().disorders, 0);

    Machine plain({}, {.threads = 1, .app = "arena"});
    std::vector hashes{plain.sim.state_hash()};
    for (std::int64_t tick = 1; tick <= last_tick; ++tick) {
      plain.sim.tick(host_->sim.input_of(tick));
      hashes.push_back(plain.sim.state_hash());
    }
    EXPECT_EQ(host_->sim.state_hash(), hashes.back());

    for (const Plan& plan : plans_) {
      Machine& machine = *plan.machine;
      // A peer that was still in the handshake when the match ended has nothing to compare.
      if (machine.frozen || machine.message() == "cannot join: the match is over") continue;
      ASSERT_EQ(machine.message(), "") << room_.log;
      const bool has_left = plan.fault == Fault::leaves && plan.has_happened;
      EXPECT_EQ(machine.tick(), has_left ? machine.status().confirmed_tick : last_tick);
      EXPECT_EQ(machine.sim.state_hash(), hashes.at(machine.tick()));
      EXPECT_TRUE(has_left || machine.status().checked_tick == last_tick);
      rollbacks += machine.status().network.rollbacks;
      ++compared;
    }
  }

  std::int64_t rollbacks = 0;
  int compared = 0;

 private:
  static constexpr int last_tick = 200;

  enum class Fault { none, leaves, is_killed, rejoins, is_cut_off };

  struct Plan {
    Machine* machine;
    bool spectates;
    int joins;
    Fault fault;
    int fault_tick;
    bool has_joined = false;
    bool has_happened = false;
  };

  int below(int count) { return static_cast<int>(random_.below(count)); }

  tw::net::MatchOptions draw_options(std::optional<std::int64_t> last) {
    constexpr std::array predictions{0, 1, 4, 8, 8, 8, 12, 40};
    return {.prediction = predictions.at(below(8)),
            .input_delay = std::max(below(8) - 4, 0),
            .last_tick = last,
            .timeout = 8s};
  }

  void join(Plan& plan) {
    const tw::Duration delay = 1ms * below(random_.chance(0.4F) ? 251 : 60);
    const tw::Duration jitter = 1ms * below(random_.chance(0.3F) ? 60 : 5);
    plan.machine->frozen = false;
    room_.join(*plan.machine, {delay, jitter, below(3) * 0.1, below(2) * 0.1}, {.spectate = plan.spectates});
  }

  void follow(Plan& plan) {
    Machine& machine = *plan.machine;
    if (host_->tick() >= plan.joins && !std::exchange(plan.has_joined, true)) join(plan);
    if (plan.has_happened && (host_->tick() > plan.fault_tick + 40 || host_->tick() == last_tick))
      machine.conditions.partitioned = false;
    if (host_->tick() < plan.fault_tick || host_->tick() == last_tick ||
        machine.status().phase != tw::net::Phase::playing || std::exchange(plan.has_happened, true))
      return;
    machine.frozen = plan.fault == Fault::is_killed;
    machine.conditions.partitioned = plan.fault == Fault::is_cut_off;
    if (plan.fault == Fault::leaves || plan.fault == Fault::rejoins) machine.match.leave();
    machine.over = plan.fault == Fault::leaves;
    if (plan.fault == Fault::rejoins) join(plan);
  }

  void act(Machine& machine) {
    if (random_.chance(0.05F)) machine.steer = {random_.between(-1, 1), random_.chance(0.2F)};
    if (random_.chance(0.02F)) machine.order(random_.chance(0.1F) ? 700 : below(5));
    if (random_.chance(0.1F)) machine.sim.post(tw::MouseEvent{{random_.unit(), 0}, {1, 1}});
    if (random_.chance(0.1F) && !machine.over) machine.match.publish();
  }

  tw::Random random_;
  Room room_;
  Machine* host_;
  std::vector<Plan> plans_;
};

/// To try others, set TICKWORK_FIRST_MATCH.
TEST(SeededMatches, EndOnTheHashOfAPlainRunOfTheConfirmedInput) {
  const char* const first = std::getenv("TICKWORK_FIRST_MATCH");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  std::int64_t rollbacks = 0;
  int compared = 0;
  for (int index = 0; index < match_count && !HasFailure(); ++index) {
    const std::uint64_t seed = (first ? std::stoull(first) : 1) + index;
    SCOPED_TRACE(testing::Message() << "match " << seed);
    RandomMatch match(seed);
    match.play();
    match.check();
    rollbacks += match.rollbacks;
    compared += match.compared;
  }
  EXPECT_GT(compared, 2 * match_count);
  EXPECT_GT(rollbacks, 20 * match_count);
}

}  // namespace
}  // namespace arena
