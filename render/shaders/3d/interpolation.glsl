// Interpolation between two values, for all shaders. The CPU's counterpart is runtime/detail/interpolation.hpp.

// Unlike mix(), this leaves what has not moved exactly where it is.
vec4 blend_linear(vec4 from, vec4 to, float t) { return t >= 1.0 ? to : from + (to - from) * t; }

vec4 blend_scale(vec4 from, vec4 to, float t) {
  return mix(blend_linear(from, to, t), to, lessThan(from * to * t, vec4(0)));
}

vec4 blend_rotation(vec4 from, vec4 to, float t) {
  return normalize(blend_linear(from, t < 1.0 && dot(from, to) < 0.0 ? -to : to, t));
}
