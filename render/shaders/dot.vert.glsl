// An object a few pixels wide, as a soft disc with the area and the brightness that it has on average.
uniform float mesh_radius;  // Of the ball with the same surface.
uniform vec3 mesh_color;

flat out int number;
flat out vec3 color;
flat out vec4 disc;  // Its centre in window coordinates, its radius in pixels, and its depth.

// Anything smaller would fade from sight.
const float least_radius = 0.6;

void main() {
  number = gl_VertexID;
  vec3 at = (to_eye * vec4(position_of(number), 1)).xyz;
  vec3 size = abs(size_of(number));
  float radius = mesh_radius * sqrt(dot(size, size.yzx) / 3.0) / pixel_size(at);

  // The mean of Lambert's law over the side of a ball that the eye sees, to within 0.02.
  float facing = 0.5 + 0.5 * dot(towards_eye(at), to_sun.xyz);
  float sunlit = facing * (0.18 + 0.49 * facing);
  color = color_of(number) * mesh_color * (ambient.rgb + sun.rgb * sunlit);

  gl_Position = radius > 0.0 ? to_clip * vec4(at, 1) : vec4(0, 0, 2, 1);
  disc = vec4(middle + half_size * gl_Position.xy / gl_Position.w, max(radius, least_radius), -at.z);
  gl_PointSize = 2.0 * disc.z + 1.0;
}
