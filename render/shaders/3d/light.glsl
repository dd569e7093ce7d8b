// The sun and its shadows. Places and normals are in eye space.
#ifdef SHADOWED
uniform sampler2DArrayShadow shadow_maps;

// `placement` is a cascade's entry in `shadow_placements`. Returns 1 in shadow.
float look_up_shadow(int index, vec4 placement, vec3 at, vec3 normal) {
  // A normal offset of a texel or two prevents shadow acne.
  vec3 place = mat3(to_shadow) * (at * placement.w + 1.5 * normal + to_sun.xyz) + placement.xyz;
#ifdef SOFT_SHADOWS
  vec2 half_texel = 0.5 / vec2(textureSize(shadow_maps, 0).xy);
  float lit = 0.0;
  for (int corner = 0; corner < 4; ++corner) {
    vec2 offset = half_texel * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
    lit += texture(shadow_maps, vec4(place.xy + offset, index, place.z));
  }
  return 1.0 - lit / 4.0;
#else
  return 1.0 - texture(shadow_maps, vec4(place.xy, index, place.z));
#endif
}

#ifdef ONE_CASCADE
float shadow_at(vec3 at, vec3 normal) {
  float share = 1.0 - smoothstep(blend_depths.x, last_depths.x, -at.z);
  return share * look_up_shadow(0, shadow_placements[0], at, normal);
}
#else
// Where two cascades overlap, both are sampled and blended. Weights of 0 and 1 choose a cascade, as some drivers are
// slow to index uniforms by a value that differs between pixels.
float shadow_at(vec3 at, vec3 normal) {
  int index = int(dot(vec4(greaterThan(vec4(-at.z), last_depths)), vec4(1)));
  float shadow = 0.0;
  float left = 1.0;
  // The test comes last, as a driver that masks its lanes would run the body once more if it came first.
  do {
    vec4 chosen = vec4(equal(ivec4(0, 1, 2, 3), ivec4(min(index, cascades - 1))));
    float share = left * (1.0 - smoothstep(dot(blend_depths, chosen), dot(last_depths, chosen), -at.z));
    shadow += share * look_up_shadow(index, shadow_placements * chosen, at, normal);
    left -= share;
  } while (left > 0.0 && ++index < cascades);
  return shadow;
}
#endif

// Returns 0 in shadow and 1 in full light.
float sunlight(vec3 at, vec3 normal) {
  return 1.0 - shadow_at(at, normal) * (1.0 - smoothstep(shadow_fade.x, shadow_fade.y, -at.z));
}
#else
float sunlight(vec3 at, vec3 normal) { return 1.0; }
#endif

// `facing` is the fraction of the sun's light that the surface would receive without shadows.
vec3 light_on(vec3 at, vec3 normal, float facing, float unlit) {
  return unlit > 0.0 ? vec3(1) : ambient.rgb + sun.rgb * (facing * sunlight(at, normal));
}

vec3 shade(vec3 color, vec3 at, vec3 normal, float unlit) {
  return color * light_on(at, normal, max(dot(normal, to_sun.xyz), 0.0), unlit);
}
