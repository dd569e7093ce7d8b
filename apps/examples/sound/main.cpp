// Bells that circle the listener and ring as they go. Space pauses, Up and Down change the speed, and R rewinds. The
// sound has a thread of its own, so it keeps time even when frames do not: try "Slow frames" in the overlay, on F2.
#include <iostream>
#include <thread>

#include <tickwork/render.hpp>
#include <tickwork/sim.hpp>

#include "sound/device.hpp"
#include "sound/mixer.hpp"

namespace {

using namespace std::chrono_literals;

constexpr std::array pitches{262.0F, 330.0F, 392.0F, 523.0F};

struct Bell {
  std::uint32_t note;
  float angle;
};

void ring(const tw::Tick& tick, tw::Entity entity, Bell& bell, tw::Position& position, tw::Scale& scale,
          tw::Commands commands) {
  bell.angle = tw::wrap_angle(bell.angle + 0.6F * tick.dt);
  position = {3 * tw::sin(bell.angle), 0, -3 * tw::cos(bell.angle)};
  const std::int64_t since_rung = (tick.number + 20 * (4 - std::int64_t{bell.note})) % 80;
  scale = tw::Scale(1 + tw::exp(-0.1F * static_cast<float>(since_rung)));
  if (since_rung == 0) commands.notify(sound::Play{entity, bell.note, position});
}

std::vector<std::int16_t> chime(float hertz) {
  std::vector<std::int16_t> frames(sound::Mixer::sample_rate);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const float time = static_cast<float>(i) / sound::Mixer::sample_rate;
    frames[i] = static_cast<std::int16_t>(30'000 * std::exp(-7 * time) * std::sin(2 * tw::pi * hertz * time));
  }
  return frames;
}

void steer(tw::Stage& stage, double& speed) {
  if (!stage.loop()) return;
  tw::Loop& loop = *stage.loop();
  if (stage.pressed(tw::Key::space)) loop.set_paused(!loop.status().paused);
  if (stage.pressed(tw::Key::up)) speed = std::min(speed * 2, 4.0);
  if (stage.pressed(tw::Key::down)) speed = std::max(speed / 2, 0.25);
  loop.set_time_scale(stage.held(tw::Key::r) ? -speed : speed);
  stage.canvas().text({10, 10}, "SPACE pause   UP faster   DOWN slower   hold R rewind");
}

void play() {
  tw::Simulation sim({.history = true});
  tw::Random random;
  for (std::uint32_t note = 0; note < pitches.size(); ++note)
    sim.spawn(Bell{note, static_cast<float>(note) * tw::pi / 2}, tw::Position{}, tw::Scale{}, tw::Sphere{0.3F},
              random.color());
  sim.spawn(tw::Position{}, tw::Mesh::dart);
  sim.add_system<ring>("ring");

  sound::Mixer mixer(sim);
  for (const float hertz : pitches) mixer.add_sample(chime(hertz));

  tw::Viewer viewer({.title = "Bells", .camera = tw::Camera{.position = {0, 8, 6}}});
  viewer.on_frame([speed = 1.0](tw::Stage& stage) mutable { steer(stage, speed); });
  tw::Loop loop(sim, viewer);
  const std::jthread sound_thread([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(4ms)) mixer.update(loop.playhead());
  });
  loop.run();
}

}  // namespace

int main() try {
  const sound::Device device;
  if (!device.is_open()) throw tw::Error("there is no sound device: set ALSOFT_DRIVERS=null to run in silence");
  play();
} catch (const tw::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
