// The sun and its shadows. Places and normals are in eye space.
#ifdef SHADOWED
uniform sampler2DArrayShadow shadow_maps;

float look_up_shadow(int index, vec3 at, vec3 normal) {
  // A normal offset prevents shadow acne.
  vec3 place = (to_shadow[index] * vec4(at + (1.5 * normal + to_sun.xyz) * cascade[index].z, 1)).xyz;
  vec2 half_texel = 0.5 / vec2(textureSize(shadow_maps, 0).xy);
  float lit = 0.0;
  for (int corner = 0; corner < 4; ++corner) {
    vec2 offset = half_texel * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
    lit += texture(shadow_maps, vec4(place.xy + offset, index, place.z));
  }
  return lit / 4.0;
}

// Returns 0 in shadow and 1 in full light. Where two cascades overlap, both are sampled and blended.
float sunlight(vec3 at, vec3 normal) {
  float depth = -at.z;
  int index = 0;
  while (index < cascades && depth > cascade[index].y) ++index;
  float shadow = 0.0;
  for (float left = 1.0; left > 0.0 && index < cascades; ++index) {
    float share = left * (1.0 - smoothstep(cascade[index].x, cascade[index].y, depth));
    shadow += share * (1.0 - look_up_shadow(index, at, normal));
    left -= share;
  }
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
