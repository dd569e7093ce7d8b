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
};

const float pi = 3.14159265;

vec3 to_linear(vec3 srgb) {
  return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

// The size of a pixel at a point in eye space.
float pixel_size(vec3 at) { return mix(1.0, -at.z, perspective) / focal; }

vec3 towards_eye(vec3 at) { return normalize(mix(vec3(0, 0, 1), -at, perspective)); }

vec3 shade(vec3 color, vec3 normal) {
  return color * (ambient.rgb + sun.rgb * max(dot(normal, to_sun.xyz), 0.0));
}
