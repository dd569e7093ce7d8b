// Covers a sphere's outline with a point sprite or, with QUADS, with a rectangle. The fragments cast rays at it.
flat out int number;
flat out vec3 color;
flat out vec4 ball;  // Its centre in eye space, and its radius.

// The outline's least and greatest x and y, in pixels from the middle of the viewport.
vec4 outline(vec4 sphere) {
  float depth = -sphere.z;
  float radius = sphere.w;
  if (perspective == 0.0) return vec4(sphere.xy - radius, sphere.xy + radius) * focal;
  if (depth - radius < near_plane) return vec4(-half_size, half_size);
  // Where the planes through the eye that touch the sphere cut the picture.
  float squared = depth * depth - radius * radius;
  vec2 spread = radius * sqrt(sphere.xy * sphere.xy + squared);
  return vec4(sphere.xy * depth - spread, sphere.xy * depth + spread) * (focal / squared);
}

void main() {
  number = object_of(entry);
  vec4 tint = color_of(number);
  color = tint.rgb;
  set_style(entry >> STYLE_SHIFT, tint.a);
  ball = vec4((to_eye * vec4(position_of(number), 1)).xyz, 0.5 * abs(size_of(number).x));
  vec4 edges = outline(ball) + vec4(-0.5, -0.5, 0.5, 0.5);
#ifdef QUADS
  vec2 corner = mix(edges.xy, edges.zw, bvec2(gl_VertexID & 1, gl_VertexID & 2));
  gl_Position = vec4(clamp(corner / half_size, -1.0, 1.0), 0, 1);
#else
  gl_Position = vec4(0.5 * (edges.xy + edges.zw) / half_size, 0, 1);
  gl_PointSize = max(edges.z - edges.x, edges.w - edges.y);
#endif
}
