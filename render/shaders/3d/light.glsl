// The sun and its shadows. Places and normals are in eye space.
#ifdef SHADOWED
uniform sampler2DArrayShadow shadow_maps;

// A cascade is chosen by weights of 0 and 1, as indexing uniforms by a value that varies is slow on some drivers.
float look_up_shadow(int index, vec4 chosen, float texel, vec3 at, vec3 normal) {
  vec4 lifted = vec4(at + (1.5 * normal + to_sun.xyz) * texel, 1);  // A normal offset prevents shadow acne.
  vec3 place = (mat4(to_shadow[0] * lifted, to_shadow[1] * lifted, to_shadow[2] * lifted, to_shadow[3] * lifted) * chosen).xyz;
#ifdef SOFT_SHADOWS
  vec2 half_texel = 0.5 / vec2(textureSize(shadow_maps, 0).xy);
  float lit = 0.0;
  for (int corner = 0; corner < 4; ++corner) {
    vec2 offset = half_texel * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
    lit += texture(shadow_maps, vec4(place.xy + offset, index, place.z));
  }
  return lit / 4.0;
#else
  return texture(shadow_maps, vec4(place.xy, index, place.z));
#endif
}

// Returns 0 in shadow and 1 in full light. Where two cascades overlap, both are sampled and blended.
float sunlight(vec3 at, vec3 normal) {
  float depth = -at.z;
  mat4 all_cascades = mat4(cascade[0], cascade[1], cascade[2], cascade[3]);
  int index = int(dot(vec4(greaterThan(vec4(depth), transpose(all_cascades)[1])), vec4(1)));
  float shadow = 0.0;
  float left = 1.0;
  // The test is at the end, as a driver that masks its lanes would run the body once more for one at the start.
  do {
    vec4 chosen = vec4(equal(ivec4(0, 1, 2, 3), ivec4(min(index, cascades - 1))));
    vec4 own = all_cascades * chosen;
    float share = left * (1.0 - smoothstep(own.x, own.y, depth));
    shadow += share * (1.0 - look_up_shadow(index, chosen, own.z, at, normal));
    left -= share;
  } while (left > 0.0 && ++index < cascades);
  return 1.0 - shadow * (1.0 - smoothstep(shadow_fade.x, shadow_fade.y, depth));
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
