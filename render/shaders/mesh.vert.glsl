layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

uniform vec4 part_color;

// An instance is several copies of the part, each for one object.
uniform ivec4 copies;  // The first object's place in `listed`, copies an instance, the first vertex, vertices a copy.

flat out int number;
out vec3 at;
out vec3 normal;
out vec2 uv;
out vec4 color;

void main() {
  int object = texelFetch(listed, copies.x + gl_InstanceID * copies.y + (gl_VertexID - copies.z) / copies.w).x;
  number = object;
  vec3 size = size_of(object);
  vec4 turn = rotation_of(object);
  at = (to_eye * vec4(position_of(object) + rotate(turn, vertex_position * size), 1)).xyz;

  // This is vertex_normal / size in direction, and stays finite where an axis is squashed flat.
  vec3 stretched = vertex_normal * size.yzx * size.zxy * (size.x * size.y * size.z < 0.0 ? -1.0 : 1.0);
  normal = mat3(to_eye) * rotate(turn, stretched * inversesqrt(max(dot(stretched, stretched), 1e-36)));

  uv = vertex_uv;
  color = part_color * vec4(color_of(object) * to_linear(vertex_color.rgb), vertex_color.a);
  gl_Position = to_clip * vec4(at, 1);
}
