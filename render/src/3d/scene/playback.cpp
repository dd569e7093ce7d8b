#include "3d/scene/playback.hpp"

#include <cmath>

namespace tw::detail {
namespace {

PlaybackRecord::Clip record_clip(const Playback& playback, const MeshInfo& mesh, Duration epoch) {
  const ClipEntry clip = mesh.find_clip(playback.clip);
  const float period = playback.loop ? clip.seconds : 0;
  const double seconds = playback.seconds_at(epoch);
  if (!(std::abs(seconds) + std::abs(playback.speed) < 1e30)) return {.number = static_cast<float>(clip.number)};
  return {static_cast<float>(clip.number), static_cast<float>(period > 0 ? std::fmod(seconds, period) : seconds),
          playback.speed, period};
}

}  // namespace

PlaybackClock PlaybackClock::of(const Frame& frame) {
  using Epochs = std::chrono::duration<std::int64_t, std::ratio<64>>;
  if (!frame.snapshot) return {};
  const double to_go = 1 - std::fmin(std::fmax(double{frame.alpha}, 0.0), 1.0);
  const Duration shown = frame.snapshot->time() - std::chrono::round<Duration>(frame.snapshot->length() * to_go);
  const Duration epoch = std::chrono::floor<Epochs>(shown);
  return {epoch, static_cast<float>(to_seconds(shown - epoch))};
}

PlaybackRecord record_playback(const Animation& animation, const MeshInfo& mesh, Duration epoch) {
  PlaybackRecord record{.current = record_clip(animation.current, mesh, epoch), .fade_start = -1};
  if (animation.weight_at(epoch) == 1) return record;
  record.previous = record_clip(animation.previous, mesh, epoch);
  record.fade_start = static_cast<float>(to_seconds(animation.current.start) - to_seconds(epoch));
  record.fade_seconds = static_cast<float>(to_seconds(animation.fade));
  return record;
}

}  // namespace tw::detail
