#include "sound/mixer.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace sound {
namespace {

using namespace std::chrono_literals;

/// A rollback may take a notice back and send it again, a few ticks or steps from where it was. That is one sound.
constexpr tw::Duration same_sound = 100ms;

/// A sound that is withdrawn fades for this long, which avoids a click and leaves time for it to come again.
constexpr tw::Duration fade = 30ms;

/// No rollback reaches back farther, so a sound that is over can then be forgotten.
constexpr tw::Duration memory = 2s;

/// A sound from farther than this many times `loud_within` is too faint to be worth a voice.
constexpr float earshot = 16;

glm::vec3 listener_position() {
  glm::vec3 at(0);
  alGetListener3f(AL_POSITION, &at.x, &at.y, &at.z);
  return at;
}

void place(ALuint source, glm::vec3 at) { alSource3f(source, AL_POSITION, at.x, at.y, at.z); }

}  // namespace

void listen_from(glm::vec3 position, glm::vec3 ahead) {
  const std::array<float, 6> ahead_and_up{ahead.x, ahead.y, ahead.z, 0, 1, 0};
  alListener3f(AL_POSITION, position.x, position.y, position.z);
  alListenerfv(AL_ORIENTATION, ahead_and_up.data());
}

Mixer::~Mixer() {
  silence();
  alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
}

void Mixer::add_sample(std::span<const std::int16_t> frames) {
  alGenBuffers(1, &buffers_.emplace_back());
  alBufferData(buffers_.back(), AL_FORMAT_MONO16, frames.data(), static_cast<ALsizei>(frames.size_bytes()),
               sample_rate);
}

void Mixer::update(const tw::Playhead& now) {
  // After a seek or a load, the sounds that are playing are stale, and so are the notices that a seek has skipped.
  const bool jumped = std::exchange(jumps_, now.jumps) != now.jumps || now.speed < 0;
  if (jumped) silence();
  listener_.drain(now.time, [&](const tw::NoticeEvent& event) {
    const std::optional<Play> play = event.message.as<Play>();
    if (!play || (jumped && (now.speed <= 0 || std::chrono::abs(now.time - event.time) > same_sound))) return;
    event.withdrawn ? withdraw(*play, event.time, now.time) : start(*play, event.time);
  });
  voices_.remove_if([&](Voice& voice) { return !follow(voice, now); });
}

// A sound that comes late, after a rollback, plays from its beginning, as its attack is what makes it recognisable.
void Mixer::start(const Play& play, tw::Duration time) {
  const auto earlier = std::ranges::find_if(voices_, [&](const Voice& voice) {
    return voice.withdrawn && voice.play.source == play.source && voice.play.sample == play.sample &&
           std::chrono::abs(voice.time - time) <= same_sound;
  });
  if (earlier != voices_.end()) {
    *earlier = {play, time, earlier->source};
    if (earlier->source != 0) place(earlier->source, play.position);
    return;
  }
  if (glm::distance(play.position, listener_position()) > earshot * loud_within_) return;
  ALuint source = 0;
  alGenSources(1, &source);
  if (source == 0) return;  // All of the device's voices are in use.
  alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_.at(play.sample)));
  alSourcef(source, AL_REFERENCE_DISTANCE, loud_within_);
  place(source, play.position);
  voices_.push_back({play, time, source});
}

void Mixer::withdraw(const Play& play, tw::Duration time, tw::Duration now) {
  const auto voice = std::ranges::find_if(voices_, [&](const Voice& each) {
    return !each.withdrawn && each.time == time && each.play.source == play.source && each.play.sample == play.sample;
  });
  if (voice != voices_.end()) voice->withdrawn = now;
}

/// Returns whether the voice is still to be kept.
bool Mixer::follow(Voice& voice, const tw::Playhead& now) {
  if (voice.source == 0) return now.time - voice.time < memory;
  const double gain = voice.withdrawn ? 1 - tw::to_seconds(now.time - *voice.withdrawn) / tw::to_seconds(fade) : 1;
  ALint state = AL_STOPPED;
  alGetSourcei(voice.source, AL_SOURCE_STATE, &state);
  // A voice that has faded plays on in silence, as its notice may yet come again a few ticks later.
  if (state == AL_STOPPED) {
    alDeleteSources(1, &voice.source);
    voice.source = 0;
  } else if (now.speed > 0) {
    alSourcef(voice.source, AL_GAIN, static_cast<float>(std::clamp(gain, 0.0, 1.0)));
    alSourcef(voice.source, AL_PITCH, static_cast<float>(now.speed));
    if (state != AL_PLAYING) alSourcePlay(voice.source);
  } else {
    alSourcePause(voice.source);
  }
  return true;
}

void Mixer::silence() {
  for (const Voice& voice : voices_) {
    if (voice.source != 0) alDeleteSources(1, &voice.source);
  }
  voices_.clear();
}

}  // namespace sound
