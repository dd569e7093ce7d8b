#include <gtest/gtest.h>
#include <numeric>

#include "scenes/collide.hpp"
#include "scenes/flock.hpp"
#include "scenes/orbit.hpp"
#include "scenes/scenes.hpp"
#include "scenes/terrain.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

#ifdef TICKWORK_SANITIZED
constexpr int last_tick = 12;  // A sanitizer makes each tick some fifty times as slow, and needs only a few.
#elif defined(TICKWORK_EMULATED)
constexpr int last_tick = 120;
#else
constexpr int last_tick = 600;
#endif

/// Two chunks and a bit.
constexpr std::uint32_t objects = 2100;

class EachScene : public testing::TestWithParam<const scenes::Scene*> {
 protected:
  static std::unique_ptr<Simulation> build(SimulationOptions options, std::uint32_t count = objects) {
    options.inline_below = {};
    auto sim = std::make_unique<Simulation>(options);
    GetParam()->build(*sim, {GetParam()->flat() ? GetParam()->default_objects : count, options.seed});
    return sim;
  }

  static std::uint64_t final_hash(const SimulationOptions& options) {
    const auto sim = build(options);
    sim->step(last_tick);
    return sim->state_hash();
  }
};

INSTANTIATE_TEST_SUITE_P(Of, EachScene, testing::ValuesIn(scenes::all()),
                         [](const auto& test) { return std::string(test.param->name); });

TEST_P(EachScene, HasOneHashOnAnyThreadCountAndInstructionSet) {
  const std::uint64_t expected = final_hash({.threads = 1});
  for (const int threads : {2, 3, 8, 32}) EXPECT_EQ(final_hash({.threads = threads}), expected) << threads;
  for (const Simd simd : {Simd::baseline, Simd::avx2, Simd::avx512}) {
    if (is_supported(simd)) {
      EXPECT_EQ(final_hash({.threads = 2, .simd = simd}), expected) << to_string(simd);
    }
  }
}

TEST_P(EachScene, HasOneHashInAnyLoopStyleAtAnyDisplayRate) {
  const auto straight = build({.threads = 1}, 200);
  straight->step(last_tick);
  for (const LoopStyle style : {LoopStyle::threaded, LoopStyle::single, LoopStyle::locked}) {
    for (const double frame_rate : {5.0, 240.0}) {
      const auto sim = build({.threads = 1}, 200);
      FakeClock clock(style == LoopStyle::threaded ? 2 : 1);
      FakePresenter presenter;
      run(*sim, presenter, {.style = style, .frame_rate = frame_rate, .ticks = last_tick, .clock = &clock});
      EXPECT_EQ(sim->state_hash(), straight->state_hash());
    }
  }
}

TEST_P(EachScene, AnotherSeedPutsThingsElsewhere) {
  const auto sum_of_places = [](std::uint64_t seed) {
    const auto sim = build({.seed = seed}, 100);
    sim->step(last_tick);
    glm::vec3 sum(0);
    sim->each([&](const Position& position) { sum += position; });
    return sum;
  };
  EXPECT_NE(sum_of_places(1), sum_of_places(2));
}

TEST_P(EachScene, HasOneHashAfterASeekALoadOrAReplay) {
  const ScratchFolder folder;
  const int middle = last_tick / 2;
  const auto first = build({.threads = 1, .history = true});
  first->record(folder / "recording");
  first->step(middle / 3);
  first->save(folder / "save");
  first->step(middle - middle / 3);
  first->stop_recording();
  const std::uint64_t expected = first->state_hash();

  first->step(middle);
  first->seek(middle);
  EXPECT_EQ(first->state_hash(), expected);

  const auto other = build({.threads = 3, .simd = Simd::baseline});
  other->load(folder / "save");
  other->step(middle - middle / 3);
  EXPECT_EQ(other->state_hash(), expected);

  other->replay(folder / "recording");
  other->step(last_tick);
  EXPECT_EQ(other->state_hash(), expected);
}

TEST(Scenes, ThePopulationCanBeChanged) {
  Simulation sim;
  scenes::orbits.build(sim, {100});
  for (const std::uint32_t wanted : {3000U, 7U, 0U}) {
    sim.post(scenes::Population{wanted});
    sim.step();
    EXPECT_EQ(sim.size(), wanted);
  }
}

TEST(Orbits, StayOnTheirCirclesAtTheirSpeeds) {
  Simulation sim;
  scenes::orbits.build(sim, {1000});
  std::vector<scenes::Orbit> start;
  sim.each([&](const scenes::Orbit& orbit) { start.push_back(orbit); });
  sim.step(120);
  sim.each([next = start.begin()](const Position& position) mutable {
    const auto [angle, radius, speed] = *next++;
    const glm::vec3 expected(std::sin(angle + 2 * speed) * radius, 0, std::cos(angle + 2 * speed) * radius);
    EXPECT_LT(glm::length(position - expected), 0.1);
  });
}

TEST(Collide, KeepsItsEnergyAndItsBallsAndDoesBounce) {
  Simulation sim;
  scenes::collide.build(sim, {1000});
  const auto squared_speeds = [&] {
    std::vector<double> all;
    sim.each([&](const scenes::Ball& ball) { all.push_back(glm::dot(ball.velocity, ball.velocity)); });
    return all;
  };
  const std::vector<double> before = squared_speeds();
  float farthest = 0;
  for (int tick = 0; tick < 600; ++tick) {
    sim.step();
    sim.each(
        [&](const Position& at) { farthest = std::max({farthest, std::abs(at.x), std::abs(at.y), std::abs(at.z)}); });
  }
  EXPECT_LE(farthest, scenes::box_half_side(1000) - scenes::ball_radius);
  const std::vector<double> after = squared_speeds();
  EXPECT_NEAR(sim.resource<scenes::Energy>().total / std::reduce(before.begin(), before.end()), 1, 0.001);
  // A wall leaves a ball's speed as it is, so each change is a bounce off another ball.
  EXPECT_GT(std::inner_product(before.begin(), before.end(), after.begin(), 0, std::plus{}, std::not_equal_to{}), 990);
}

TEST(Collide, GoesOnTheSameFromATickInTheMiddleOfCollisions) {
  Simulation sim({.history = true});
  scenes::collide.build(sim, {200});
  std::vector<std::uint64_t> hashes;
  for (; sim.moment().tick <= 360; sim.step()) hashes.push_back(sim.state_hash());
  sim.seek(90);
  sim.post(TextEvent{});  // Nothing reads it, but it drops the later keyframes.
  for (; sim.moment().tick <= 360; sim.step()) ASSERT_EQ(sim.state_hash(), hashes[sim.moment().tick]);
}

TEST(Circles, ComeInBurstsUpToTheirLimitAndExpire) {
  Simulation sim;
  scenes::circles.build(sim, {25});
  std::size_t most = 0;
  for (int tick = 0; tick < 600; ++tick, sim.step()) most = std::max(most, sim.size());
  EXPECT_EQ(most, 25);
  sim.post(scenes::Population{0});
  sim.step(301);
  EXPECT_EQ(sim.size(), 0);
}

TEST(Terrain, ShellsDigCratersThatARewindFillsIn) {
  Simulation sim({.history = true});
  scenes::terrain.build(sim, {16});
  const auto ground = [&] {
    std::vector<Mask> masks;
    sim.each([&](const Mask& mask) { masks.push_back(mask); });
    return masks;
  };
  const std::vector<Mask> untouched = ground();
  while (sim.resource<scenes::Battle>().craters < 3 && sim.moment().tick < 900) sim.step();
  EXPECT_TRUE(ground() != untouched);

  int standing = 0;
  sim.each([&](const scenes::Walker& walker) { standing += walker.stance < scenes::art::tumbling ? 1 : 0; });
  EXPECT_GT(standing, 8);
  sim.seek(1);
  EXPECT_TRUE(ground() == untouched);
}

TEST(Flock, BoidsAreBornAndDieAndTheKeysSteerThePredator) {
  const auto predator_height = [](Key key) {
    Simulation sim;
    scenes::flock.build(sim, {2000});
    sim.post(ButtonEvent{key, true});
    sim.step(30);
    int reborn = 0;
    sim.each([&](Entity boid, With<scenes::Flight>) { reborn += boid.generation > 1 ? 1 : 0; });
    EXPECT_GT(reborn, 30);
    EXPECT_NEAR(static_cast<double>(sim.size()), 2000, 20);
    float height = 0;
    sim.each([&](const Position& position, With<scenes::Predator>) { height = position.y; });
    return height;
  };
  EXPECT_GT(predator_height(Key::w), 10);
  EXPECT_LT(predator_height(Key::s), -10);
}

}  // namespace
}  // namespace tw::test
