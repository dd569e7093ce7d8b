// An object a few pixels wide, as a soft disc with the area and the brightness that it has on average.
uniform bool listed;        // Otherwise the objects are numbered as the vertices are.
uniform float mesh_radius;  // The radius of a sphere with the same surface area.
uniform vec4 mesh_color;
uniform uint mesh_style;

flat out int number;
flat out vec3 color;
flat out vec4 lit_at;  // Where its shadow is looked up, and the fraction of sunlight that it gets when unshadowed.
flat out vec4 disc;    // Its centre in window coordinates, its radius in pixels, and its depth.

// Anything smaller would fade from sight, and is too small to cast a shadow.
const float least_radius = 0.6;

void main() {
  number = listed ? object_of(entry) : gl_VertexID;
  vec3 at = (to_eye * vec4(position_of(number), 1)).xyz;
  vec3 size = abs(size_of(number));
  float extent = mesh_radius * sqrt(dot(size, size.yzx) / 3.0);
  float radius = extent / pixel_size(at);
  vec4 tint = color_of(number) * mesh_color;
  set_style(listed ? mesh_style | entry >> STYLE_SHIFT : mesh_style, tint.a);

  // The mean of Lambert's law over the side of a ball that the eye sees, to within 0.02.
  float facing = 0.5 + 0.5 * dot(towards_eye(at), to_sun.xyz);
  color = tint.rgb;
  lit_at = vec4(at + to_sun.xyz * (2.0 * extent), facing * (0.18 + 0.49 * facing));
#ifndef SHADOWED
  color *= light_on(lit_at.xyz, to_sun.xyz, lit_at.w, style.x);
#endif

#ifdef SHADOW_MAP
  if (radius < least_radius) radius = 0.0;
#endif
  gl_Position = radius > 0.0 ? to_clip * vec4(at, 1) : clipped_position;
  disc = vec4(middle + half_size * gl_Position.xy / gl_Position.w, max(radius, least_radius), -at.z);
  gl_PointSize = 2.0 * disc.z + 1.0;
}
