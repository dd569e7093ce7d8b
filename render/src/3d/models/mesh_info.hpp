#pragma once

#include <algorithm>

#include "3d/models/rig.hpp"

namespace tw::detail {

/// What the CPU needs to know about a model, to decide how an object is drawn. The default draws nothing.
struct MeshInfo {
  float radius = 0;  ///< The bounding radius around the origin, in the rest pose.
  float reach = 0;   ///< The bounding radius in any pose.
  float growth = 1;  ///< No pose magnifies a part of it by more.
  /// The error of each LOD but the finest. A LOD may be used where that is at most a pixel.
  std::vector<float> errors;
  std::vector<ClipEntry> clips;
  bool skinned_at_rest = false;  ///< Whether its vertices need their joints even while no clip plays.
  bool has_opaque_parts = false;
  bool has_blended_parts = false;

  /// Whether an object needs skinning, given whether it has an `Animation`.
  bool is_skinned(bool animated) const { return skinned_at_rest || (animated && !clips.empty()); }

  /// Returns the coarsest LOD that is acceptable where a pixel is `pixel` long, in the model's units.
  std::uint8_t lod_for(float pixel) const {
    return static_cast<std::uint8_t>(std::ranges::upper_bound(errors, pixel) - errors.begin());
  }

  /// Returns the clip of that name, or the rest pose if there is none.
  ClipEntry find_clip(NameHash name) const {
    const auto found =
        std::ranges::lower_bound(clips, name.value, {}, [](const auto& clip) { return clip.name.value; });
    return found != clips.end() && found->name == name ? *found : ClipEntry{};
  }
};

}  // namespace tw::detail
