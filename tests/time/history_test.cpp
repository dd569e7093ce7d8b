#include <rapidcheck/gtest.h>

#include <map>

#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"
#include "support/waiting.hpp"
#include "time/sample_game.hpp"

namespace tw::test {
namespace {

using sample::Boost;
using sample::make_game;

/// Moves a game about in time at random, and remembers the inputs that a straight run needs to reach the same state.
class RandomTimeTravel {
 public:
  RandomTimeTravel(std::uint64_t seed, std::size_t budget)
      : random_(seed), sim_(make_game({.history = true, .history_budget = budget})) {}

  void act() {
    const TickRange reach = sim_->reach();
    const std::uint32_t action = random_.below(8);
    if (action <= 1) {
      sim_->step(random_.below(45));
    } else if (action == 2) {
      intervene(random_.chance(0.5F) ? Intervention::post : Intervention::edit);
    } else if (action <= 4) {
      sim_->seek(reach.oldest + random_.below(static_cast<std::uint32_t>(reach.newest - reach.oldest + 1)));
    } else if (action == 5) {
      for (std::uint32_t left = random_.below(30); left > 0 && now() > sim_->reach().oldest; --left)
        sim_->seek(now() - 1);
    } else if (action == 6) {
      sim_->save(folder_ / "save");
      saved_ = {interventions_.begin(), interventions_.upper_bound(now())};
    } else if (saved_) {
      sim_->load(folder_ / "save");
      interventions_ = *saved_;
    }
  }

  bool agrees_with_a_straight_run() {
    const auto straight = make_game();
    while (straight->moment().tick < now()) {
      const auto intervention = interventions_.find(straight->moment().tick + 1);
      run_tick(*straight, intervention == interventions_.end() ? Intervention::none : intervention->second);
    }
    return straight->state_hash() == sim_->state_hash();
  }

 private:
  enum class Intervention { none, post, edit };

  static void run_tick(Simulation& sim, Intervention intervention) {
    if (intervention != Intervention::none) sim.post(ButtonEvent{Key::space, sim.moment().tick % 2 == 0});
    sim.step();
    if (intervention == Intervention::edit) sim.spawn(Position(1, 2, 3));
  }

  std::int64_t now() const { return sim_->moment().tick; }

  void intervene(Intervention intervention) {
    interventions_.erase(interventions_.upper_bound(now()), interventions_.end());
    run_tick(*sim_, interventions_[now() + 1] = intervention);
  }

  Random random_;
  ScratchFolder folder_;
  std::unique_ptr<Simulation> sim_;
  std::map<std::int64_t, Intervention> interventions_;
  std::optional<std::map<std::int64_t, Intervention>> saved_;
};

RC_GTEST_PROP(History, RandomStepsSeeksSavesAndLoadsAgreeWithAStraightRun, (std::uint64_t seed, bool tight)) {
  RandomTimeTravel travel(seed, tight ? 500'000 : SimulationOptions{}.history_budget);
  for (int i = 1; i <= 16; ++i) {
    travel.act();
    if (i % 8 == 0) RC_ASSERT(travel.agrees_with_a_straight_run());
  }
}

TEST(History, ARewindGivesTheSameIdsGenerationsAndOrder) {
  Simulation sim({.history = true});
  spawn_numbered(sim, 5);
  sim.add_system("churn", [](const Tick& tick, Entity self, const Health& health, Commands commands) {
    if (tick.number == 100 || tick.number == 115) commands.spawn(Health{health.points + 5});
    if (tick.number == 110 && health.points % 2 == 0) commands.despawn(self);
  });
  const auto ids = [&] {
    std::vector<Entity> all;
    sim.each([&](Entity entity) { all.push_back(entity); });
    return all;
  };
  sim.step(105);
  const std::vector<Entity> at_105 = ids();
  sim.step(15);
  const std::vector<Entity> at_120 = ids();
  ASSERT_GT(std::ranges::count(at_120, 2, &Entity::generation), 0);

  sim.seek(90);
  EXPECT_EQ(sim.size(), 5);
  EXPECT_FALSE(sim.alive(at_105.back()));
  sim.post(Enemy{});  // Makes the ticks that follow new ones.
  sim.step(15);
  EXPECT_EQ(ids(), at_105);
  sim.step(15);
  EXPECT_EQ(ids(), at_120);
}

TEST(History, KeepsTheFutureUntilNewInputStartsAnother) {
  const auto sim = make_game({.history = true});
  sample::play(*sim, 100);
  const std::uint64_t first_future = sim->state_hash();
  sim->seek(37);
  sim->step(63);
  EXPECT_EQ(sim->state_hash(), first_future);

  sim->seek(37);
  sim->post(Boost{1});
  sim->step();
  EXPECT_EQ(sim->reach(), (TickRange{0, 38}));
  EXPECT_THAT([&] { sim->seek(39); }, fails_with("tick 39", "0 to 38"));
  EXPECT_THAT([] { make_game()->seek(1); }, fails_with("no history"));
}

TEST(History, SpawningInBulkStartsANewFutureUnlessItSpawnsNothing) {
  const auto sim = make_game({.history = true});
  const auto make = [](std::size_t) { return Position{}; };
  sim->step(20);
  sim->seek(5);
  sim->spawn_many(0, make);
  EXPECT_EQ(sim->reach(), (TickRange{0, 20}));
  sim->spawn_many(1, make);
  EXPECT_EQ(sim->reach(), (TickRange{0, 5}));
}

TEST(History, NoticesAreNotSentAgain) {
  const auto sim = make_game({.history = true});
  sim->step(50);
  sim->seek(10);
  sim->step(45);
  std::int64_t heard = 0;
  sim->notices().drain(
      55, [&](Message notice) { EXPECT_EQ(notice.as<sample::Burst>().value_or(sample::Burst{}).tick, ++heard); });
  EXPECT_EQ(heard, 55);
}

TEST(History, ACorrectedInputLeadsToThePresentThatItWouldHave) {
  const ButtonEvent press{Key::space, true};
  const auto run_with = [&](bool in_time) {
    auto sim = make_game({.history = true});
    sim->step(24);
    if (in_time) sim->post(press);
    sim->step(10);
    sim->post(Boost{7});
    sim->step(16);
    return sim;
  };
  const auto late = run_with(false);
  const std::uint64_t expected = run_with(true)->state_hash();
  ASSERT_NE(late->state_hash(), expected);

  MessageList input = late->input_of(25);
  input.push_back(Message::of(press));
  late->correct_input(25, input);
  late->seek(50);
  EXPECT_EQ(late->state_hash(), expected);
}

TEST(History, StaysInItsBudgetAndStillReachesBack) {
  constexpr std::size_t budget = 200'000;
  const auto sim = make_game({.history = true, .history_budget = budget, .history_span = std::chrono::seconds(3)});
  std::vector<std::uint64_t> hashes{sim->state_hash()};
  for (int tick = 0; tick < 1200; ++tick) {
    sim->step();
    hashes.push_back(sim->state_hash());
    ASSERT_LE(sim->history_bytes(), budget);
  }
  const std::int64_t oldest = sim->reach().oldest;
  EXPECT_GT(oldest, 0);
  EXPECT_LE(oldest, 1200 - 180);
  for (const std::int64_t tick : {oldest, oldest + 77, std::int64_t{1200}, std::int64_t{1199}, std::int64_t{1198}}) {
    sim->seek(tick);
    EXPECT_EQ(sim->state_hash(), hashes[tick]);
    EXPECT_LE(sim->history_bytes(), budget);
  }
}

TEST(History, ASeekRecoversFromAFailedTick) {
  const auto sim = make_game({.history = true});
  sim->add_system("fragile", [](Events<Boost> boosts) {
    if (!boosts.empty()) throw Error("boosted");
  });
  sim->step(30);
  const std::uint64_t before = sim->state_hash();
  sim->post(Boost{});
  EXPECT_THAT([&] { sim->step(); }, fails_with("boosted"));
  sim->seek(30);
  EXPECT_EQ(sim->state_hash(), before);
}

TEST(History, AJobThatWasAskedForInThePastStillAnswersInANewFuture) {
  Simulation sim({.history = true});
  sim.add_resource(Health{});
  sim.add_startup_system("ask", [](Commands commands) { commands.start([] { return Armour{42}; }); });
  sim.add_system("hear", [](Events<Armour> answers, Res<Health> sum) {
    for (const Armour& answer : answers) sum->points += answer.points;
  });
  ASSERT_TRUE(eventually([&] {
    sim.step();
    return sim.resource<Health>().points != 0;
  }));
  sim.seek(1);
  EXPECT_EQ(sim.resource<Health>().points, 0);
  sim.post(Enemy{});
  sim.step(5);
  EXPECT_EQ(sim.resource<Health>().points, 42);
}

TEST(History, NoticesAWriteThroughAKeptReferenceToAResource) {
  Simulation sim({.history = true});
  Health& plain = sim.add_resource(Health{});
  sample::Journal& journal = sim.add_resource(sample::Journal{});
  sim.step(5);
  plain.points = 7;
  sim.step(5);
  journal.boosts.push_back(1);
  sim.seek(2);
  EXPECT_EQ(plain.points + std::ssize(journal.boosts), 0);
  sim.seek(10);
  EXPECT_EQ(plain.points, 7);
  EXPECT_EQ(journal.boosts.size(), 1);

  sim.seek(7);
  plain.points = 7;  // No change, so the future stays.
  EXPECT_EQ(sim.reach(), (TickRange{0, 10}));
  plain.points = 8;
  EXPECT_EQ(sim.reach(), (TickRange{0, 7}));
}

TEST(History, IsRefusedForStateThatItCannotReach) {
  Simulation with_list({.history = true});
  with_list.add_resource(std::vector<Health>());
  EXPECT_THAT([&] { with_list.step(); }, fails_with("history", "std::vector<tw::test::Health", "save()"));

  Simulation with_capture({.history = true});
  with_capture.add_system("counter", [n = 0]() mutable { n = n + 1; });
  EXPECT_THAT([&] { with_capture.step(); }, fails_with("'counter'", "captured"));
}

TEST(Repeatability, TheCheckNamesTheSystemAndChangesNothing) {
  const auto plain = make_game();
  const auto checked = make_game({.check_repeatability = true});
  sample::play(*plain, 40);
  sample::play(*checked, 40);
  EXPECT_EQ(checked->state_hash(), plain->state_hash());

  std::int64_t outside = 0;
  checked->add_system("leaky", [&outside](const Tick& tick, Res<sample::Score> score) {
    if (tick.number == 45) score->points = ++outside;
  });
  checked->add_system("innocent", [](Res<sample::Score> score) { ++score->points; });
  EXPECT_THAT([&] { checked->step(10); }, fails_with("'leaky' is not repeatable", "tick 45", "sample::Score"));
}

TEST(History, AdaptsToCorrectionsAndForgetsThemAgain) {
  Simulation sim({.threads = 1, .history = true});
  Simulation uncorrected({.threads = 1, .history = true});
  int runs = 0;
  for (Simulation* each : {&sim, &uncorrected}) {
    spawn_numbered(*each, 2000);
    each->add_system(
        "heal", [](Health& health, Events<Boost> boosts) { health.points += 1 + static_cast<int>(boosts.size()); });
  }
  sim.add_system("count", [&runs] { ++runs; }, {.serial = true});
  MessageList boost;
  boost.push_back(Message::of(Boost{}));

  sim.step(30);
  for (int round = 0; round < 100; ++round) {
    const std::int64_t present = sim.moment().tick;
    const int changed = round == 0 ? 6 : 1 + round % 6;
    runs = 0;
    sim.correct_input(present - changed + 1, boost);
    sim.seek(present);
    EXPECT_LE(runs, changed + (round < 2 ? 20 : 1)) << "in round " << round;
    sim.step(1 + round % 3);
  }

  sim.step(1300);
  uncorrected.step(sim.moment().tick);
  EXPECT_LT(sim.history_bytes(), uncorrected.history_bytes() * 21 / 20);
}

}  // namespace
}  // namespace tw::test
