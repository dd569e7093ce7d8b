// Ends an object's fragment with its colour or, when picking, with its number.
#ifdef PICKING
flat in int number;
out uint fragment;

void emit(vec3 color, float coverage) {
  if (coverage < 0.35) discard;
  fragment = uint(number) + 1u;
}
#else
out vec4 fragment;

void emit(vec3 color, float coverage) { fragment = vec4(color, coverage); }
#endif
