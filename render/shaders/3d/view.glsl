// What every program knows of the view being drawn. ViewUniforms has the same layout.
layout(std140) uniform View {
  mat4 to_eye;
  mat4 to_clip;       // Onto the viewport with its guard band.
  vec4 to_sun;        // In eye space.
  vec4 sun;
  vec4 ambient;
  vec2 middle;        // Of the viewport, in window coordinates.
  vec2 half_size;     // Of the viewport with its guard band, in pixels.
  float focal;        // Pixels to a unit, at a depth of 1.
  float perspective;  // 1, or 0 for an orthographic view.
  float near_plane;
  float alpha;
  float clock;        // The game time that is shown, in seconds from the epoch of the playbacks.
  int cascades;
  vec2 shadow_fade;   // The depths between which shadows fade out.
  mat4 to_shadow;     // Converts an eye-space offset, in texels, to an offset in any cascade's map.
  // A column for each cascade: the eye's position in its map, and its texels per unit.
  mat4 shadow_placements;
  vec4 blend_depths;  // The depth at which each cascade starts to fade into the next.
  vec4 last_depths;   // The depth at which each cascade ends.
};

// A time this close before a step key or a loop's end counts as having reached it, so that rounding never decides.
const float key_slack = 1e-4;

// A clip-space position outside every viewport, for vertices that must not be drawn.
const vec4 clipped_position = vec4(4, 4, 0, 1);

vec3 to_linear(vec3 srgb) {
  return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

// The size of a pixel at a point in eye space.
float pixel_size(vec3 at) { return mix(1.0, -at.z, perspective) / focal; }

vec3 towards_eye(vec3 at) { return normalize(mix(vec3(0, 0, 1), -at, perspective)); }
