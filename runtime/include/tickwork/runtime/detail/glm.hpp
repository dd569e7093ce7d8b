// The parts of GLM that the runtime's headers show.
#pragma once

// Without optimisation, each of GLM's operators would be several calls.
#if !defined(__OPTIMIZE__) && !defined(GLM_FORCE_INLINE)
#define GLM_FORCE_INLINE
#endif

#include <glm/ext/quaternion_float.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
