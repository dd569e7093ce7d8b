// Puts an `Animation` in a form from which shaders find the pose at any time, so that it is uploaded once.
#pragma once

#include <tickwork/runtime/presenter.hpp>

#include "3d/models/mesh_info.hpp"

namespace tw::detail {

/// The game time that a frame shows. Shaders have only floats, so they count from an epoch that advances about once a
/// minute. The epoch depends only on the time, and not on how the game reached it.
struct PlaybackClock {
  static PlaybackClock of(const Frame& frame);

  Duration epoch{};
  float seconds = 0;

  bool operator==(const PlaybackClock&) const = default;
};

/// Three texels, which instance.vert.glsl reads. The default is the rest pose.
struct PlaybackRecord {
  struct Clip {
    float number = 0;    ///< In the model's `RigTable`.
    float at_epoch = 0;  ///< Seconds into the clip at the epoch.
    float speed = 0;
    float period = 0;  ///< Zero unless it loops.
  };

  Clip current;
  Clip previous;
  float fade_start = 0;  ///< In seconds from the epoch.
  float fade_seconds = 0;
  std::array<float, 2> unused{};
};

PlaybackRecord record_playback(const Animation& animation, const MeshInfo& mesh, Duration epoch);

}  // namespace tw::detail
