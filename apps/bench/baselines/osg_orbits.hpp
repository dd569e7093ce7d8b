#pragma once

#include <tickwork/runtime/time.hpp>

#include "bench/baselines/orbit_baselines.hpp"

namespace bench {

/// Opens a window of 1024x768, shows `orbits` in OpenSceneGraph as fast as it can, and returns how long `frames` took
/// once it was under way. Throws if it leaves spheres out.
tw::Duration time_osg_frames(Orbits orbits, int frames);

}  // namespace bench
