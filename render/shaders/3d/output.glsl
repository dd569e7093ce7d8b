// Writes an object's fragment: its premultiplied colour; for picking, its number and its distance ahead of the eye; or
// for a shadow map, only its depth.

// `coverage` is how much of the pixel is within its outline. Its own alpha counts only if it is blended.
float opacity_of(float surface_alpha, float coverage) { return style.y > 0.0 ? surface_alpha * style.w * coverage : coverage; }

#if defined(PICKING)
flat in int number;
out uvec2 fragment;

void emit(vec3 color, float surface_alpha, float coverage, float depth) {
  if (opacity_of(surface_alpha, coverage) < 0.35) discard;
  fragment = uvec2(number + 1, floatBitsToUint(depth));
}
#elif defined(SHADOW_MAP)
void emit(vec3 color, float surface_alpha, float coverage, float depth) {
  if (coverage < 0.5) discard;
}
#else
out vec4 fragment;

void emit(vec3 color, float surface_alpha, float coverage, float depth) {
  float opacity = opacity_of(surface_alpha, coverage);
  fragment = opacity == 1.0 ? vec4(color, 1.0 - style.z) : vec4(min(color, 1.0), 1.0 - style.z) * opacity;
}
#endif
