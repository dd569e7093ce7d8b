#include "sim/fixtures.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;

struct Alarms {
  Timer once = Timer::at(1s);
  Timer repeating = Timer::every(7ms);
  std::int64_t fired_in = 0;
  std::int64_t repeats = 0;
};

TEST(Timers, FireByGameTimeAtAnyRateAndRewind) {
  for (const int rate : {10, 60, 1000}) {
    Simulation sim({.tick_rate = static_cast<double>(rate), .history = true});
    const Entity entity = sim.spawn(Alarms{}, Lifetime::until(3s));
    sim.add_system("poll", [](const Tick& tick, Alarms& alarms) {
      alarms.fired_in += alarms.once.poll(tick) * tick.number;
      alarms.repeats += alarms.repeating.poll(tick);
    });
    sim.step(std::int64_t{2} * rate);
    EXPECT_EQ(sim.get<Alarms>(entity).fired_in, rate);
    EXPECT_EQ(sim.get<Alarms>(entity).repeats, (2s - tick_length(rate)) / 7ms);
    sim.step(rate - 1);
    EXPECT_TRUE(sim.alive(entity));
    sim.step();
    EXPECT_FALSE(sim.alive(entity));
    sim.seek(rate - 1);
    EXPECT_TRUE(sim.get<Alarms>(entity).once.running());
  }
  EXPECT_THAT([] { Timer::every(0s); }, fails_with("period above zero"));
}

TEST(Tweens, HoldTheirEndsExactlyAndMoveBetween) {
  Simulation sim({.tick_rate = 10});
  const Entity entity = sim.spawn(Position{}, Tween<Position>{{0.1F, 0, 0}, {8.1F, 0, 0}, 1s, 3s, Ease::in_quad});
  sim.add_system("slide", Tween<Position>::apply);
  sim.step(10);
  EXPECT_EQ(sim.get<Position>(entity).x, 0.1F);
  sim.step(10);
  EXPECT_FLOAT_EQ(sim.get<Position>(entity).x, 2.1F);
  sim.step(10);
  EXPECT_EQ(sim.get<Position>(entity).x, 8.1F);

  EXPECT_EQ((Tween<Color>{{0, 0, 0, 0}, {200, 100, 0, 255}, 0s, 2s}.at(1s)), (Color{100, 50, 0, 128}));
  const Rotation turned = interpolate(Rotation{}, rotation_about({0, 1, 0}, 2 * pi - 2), 0.25F);
  EXPECT_NEAR(glm::dot(glm::quat(turned), glm::quat(rotation_about({0, 1, 0}, -0.5F))), 1, 1e-6);
}

TEST(Tweens, EachEasingIsContinuousAndHasItsUsualShape) {
  for (std::uint32_t curve = 0; curve <= static_cast<std::uint32_t>(Ease::in_out_bounce); ++curve) {
    const auto at = [curve](int step) { return ease(static_cast<Ease>(curve), static_cast<float>(step) / 10'000); };
    float widest_step = 0;
    for (int step = 0; step < 10'000; ++step) widest_step = std::max(widest_step, std::abs(at(step + 1) - at(step)));
    EXPECT_LT(widest_step, 0.02) << curve;
  }
  const std::map<Ease, double> at_a_quarter{
      {Ease::linear, 0.25},     {Ease::out_quad, 0.4375},    {Ease::in_out_cubic, 0.0625},
      {Ease::out_sine, 0.3827}, {Ease::out_expo, 0.8232},    {Ease::out_circ, 0.6614},
      {Ease::in_back, -0.0641}, {Ease::out_elastic, 0.9116}, {Ease::out_bounce, 0.4727}};
  for (const auto& [curve, value] : at_a_quarter) EXPECT_NEAR(ease(curve, 0.25F), value, 0.002);
}

}  // namespace
}  // namespace tw::test
