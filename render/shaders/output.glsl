// Ends an object's fragment with its colour or, when picking, with its number and how far ahead of the eye it is.
#ifdef PICKING
flat in int number;
out uvec2 fragment;

void emit(vec3 color, float coverage, float depth) {
  if (coverage < 0.35) discard;
  fragment = uvec2(number + 1, floatBitsToUint(depth));
}
#else
out vec4 fragment;

void emit(vec3 color, float coverage, float depth) { fragment = vec4(color, coverage); }
#endif
