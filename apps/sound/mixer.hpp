// Plays a game's notices through OpenAL, in step with its clock. Copy it, and give it your own samples.
#pragma once

#include <AL/al.h>

#include <list>
#include <span>

#include <tickwork/runtime.hpp>

#include "sound/play.hpp"

namespace sound {

/// Moves the listener, who starts at the origin and looks along -z. Any thread.
void listen_from(glm::vec3 position, glm::vec3 ahead);

/// An OpenAL context, such as a `Device` has, must be current for as long as it lives. One thread at a time.
class Mixer {
 public:
  static constexpr int sample_rate = 44'100;

  /// A sound has its full volume up to `loud_within` from the listener, and fades beyond that.
  explicit Mixer(tw::Ticker& ticker, float loud_within = 1) : listener_(ticker), loud_within_(loud_within) {}
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer();

  /// Adds a mono sample. Samples are numbered from 0.
  void add_sample(std::span<const std::int16_t> frames);

  /// Starts the sounds that are due, and keeps all voices in step with the clock. Call it every few milliseconds.
  void update(const tw::Playhead& now);

 private:
  struct Voice {
    Play play;
    tw::Duration time;                        ///< The game time of its notice.
    ALuint source = 0;                        ///< Zero once it has played out.
    std::optional<tw::Duration> withdrawn{};  ///< When its withdrawal arrived.
  };

  void start(const Play& play, tw::Duration time);
  void withdraw(const Play& play, tw::Duration time, tw::Duration now);
  static bool follow(Voice& voice, const tw::Playhead& now);
  void silence();

  tw::NoticeListener listener_;
  float loud_within_;
  std::vector<ALuint> buffers_;
  std::list<Voice> voices_;
  std::uint64_t jumps_ = 0;
};

}  // namespace sound
