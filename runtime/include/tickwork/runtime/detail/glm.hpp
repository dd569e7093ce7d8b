// The parts of GLM that the runtime's headers show.
#pragma once

#include <tickwork/runtime/detail/compiler.hpp>

// Without optimisation, each of GLM's operators would be several calls.
#if !defined(TICKWORK_OPTIMISED) && !defined(GLM_FORCE_INLINE)
#define GLM_FORCE_INLINE
#endif

#include <glm/ext/quaternion_float.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
