#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/bullet_box.hpp"
#include "common/machine.hpp"
#include "scenes/collide.hpp"

namespace bench {
namespace {

double energy_of(tw::Simulation& sim) {
  double total = 0;
  sim.each([&](const scenes::Ball& ball) { total += glm::dot(ball.velocity, ball.velocity); });
  return total;
}

}  // namespace

void compare_peers(const Options& options) {
  constexpr std::size_t bullet_bytes_per_ball = 4000;
  const std::uint32_t balls = std::max(options.objects_or(100'000), 1U);
  app::require_memory(balls, bullet_bytes_per_ball);
  const auto sim = make_scene(scenes::collide, balls, options.threads_or_all());
  BulletBox bullet(scenes::box_half_side(balls), scenes::ball_radius);
  sim->each([&](const tw::Position& at, const scenes::Ball& ball) {
    bullet.add_ball({at.x, at.y, at.z}, {ball.velocity.x, ball.velocity.y, ball.velocity.z});
  });
  const double energy = energy_of(*sim);
  const std::vector<Measure> ms =
      measure("collide against Bullet", {contender(*sim), contender([&] { bullet.tick(1.0F / 60); })}, options.budget,
              options.stop);

  fmt::print("{}\ncollide, {} balls from the same start, for {} ticks\n\n", app::processor_name(), balls,
             sim->moment().tick);
  fmt::print("{:<22} {:>10} {:>19} {:>12}\n", "", "ms a tick", "quartiles", "energy kept");
  const auto row = [&](const std::string& name, const Measure& time, double energy_now) {
    fmt::print("{:<22} {:>10.4g} {:>19} {:>11.2f}%\n", name, time.median,
               fmt::format("{:.4g} to {:.4g}", time.low, time.high), 100 * energy_now / energy);
  };
  row(fmt::format("Tickwork, {} threads", sim->threads()), ms[0], energy_of(*sim));
  row("Bullet, 1 thread", ms[1], bullet.energy());
  fmt::print("\nTickwork is {:.1f} times as fast. Bullet is a general rigid-body solver, and this scene is not.\n",
             ms[1].median / ms[0].median);
}

}  // namespace bench
