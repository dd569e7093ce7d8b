#include "skirmish/display/sounds.hpp"

#include "skirmish/rules/assets.hpp"
#include "sound/device.hpp"
#include "sound/mixer.hpp"

namespace skirmish {
namespace {

constexpr float loud_within = 14;

float tone(float hertz, float time) { return tw::sin(2 * tw::pi * hertz * time); }

/// `wave(time, noise)` is from -1 to 1. Both ends are faded, so that neither clicks.
std::vector<std::int16_t> synthesise(float seconds, float (*wave)(float, float)) {
  std::vector<std::int16_t> frames(static_cast<std::size_t>(seconds * sound::Mixer::sample_rate));
  tw::Random noise;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const float time = static_cast<float>(i) / sound::Mixer::sample_rate;
    const float fade = std::min({500 * time, 20 * (seconds - time), 1.0F});
    frames[i] = static_cast<std::int16_t>(32'000 * fade * wave(time, noise.between(-1, 1)));
  }
  return frames;
}

float clash(float time, float noise) {
  return 0.13F * (tone(1730, time) + tone(2810, time) + tone(4190, time)) * tw::exp(-22 * time) +
         0.3F * noise * tw::exp(-70 * time);
}
float bowshot(float time, float noise) {
  return 0.3F * tone(190, time) * tw::exp(-30 * time) + 2 * noise * time * tw::exp(-14 * time);
}
float fall(float time, float noise) {
  return (0.6F * tone(110 - 150 * time, time) + 0.1F * noise) * tw::exp(-16 * time);
}
float horn(float time, float /*noise*/) {
  const float hertz = time < 0.4F ? 200 : 300;
  return std::min(8 * time, 1.0F) *
         (0.5F * tone(hertz, time) + 0.3F * tone(2 * hertz, time) + 0.2F * tone(3 * hertz, time));
}

}  // namespace

std::jthread play_sounds(tw::Ticker& ticker, const tw::Loop& loop, tw::Viewer& viewer) {
  auto device = std::make_unique<sound::Device>();
  if (!device->is_open()) return {};
  viewer.on_frame([](tw::Stage& stage) {
    const auto& camera = std::get<tw::Camera>(stage.main_view().eye);
    if (stage.loop())
      sound::listen_from(glm::mix(camera.target, camera.position, 0.3F), camera.target - camera.position);
  });
  return std::jthread([&ticker, &loop, device = std::move(device)](const std::stop_token& stop) {
    sound::Mixer mixer(ticker, loud_within);
    // In the order of `Sample`.
    for (const auto& frames :
         {synthesise(0.25F, clash), synthesise(0.4F, bowshot), synthesise(0.3F, fall), synthesise(1.4F, horn)})
      mixer.add_sample(frames);
    for (; !stop.stop_requested(); std::this_thread::sleep_for(8ms)) mixer.update(loop.playhead());
  });
}

}  // namespace skirmish
