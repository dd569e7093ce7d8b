layout(location = 0) in vec4 vertex_position;  // With which copy it is in: see ModelLayout::Level.
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

uniform usamplerBuffer instances;  // From instance.vert.glsl.
uniform int first_instance;
uniform ivec2 copies;  // How many objects an instance draws, and how many there are.
uniform uint mesh_style;

flat out int number;
flat out vec4 style;
out vec3 at;
out vec3 normal;
out vec2 uv;
out vec4 color;

#ifdef POSED
layout(location = 4) in uvec4 vertex_joints;
layout(location = 5) in vec4 vertex_weights;

uniform samplerBuffer joint_matrices;  // From joints.vert.glsl.
uniform ivec2 rig_size;
uniform int influences;

void skin(int object, inout vec3 position, inout vec3 outward) {
  mat3x4 matrix = mat3x4(0);
  ivec4 firsts = 3 * (object * rig_size.y + ivec4(vertex_joints));
  vec4 weights = vertex_weights;
  for (int i = 0; i < influences; ++i, firsts = firsts.yzwx, weights = weights.yzwx) {
    matrix += weights.x * mat3x4(texelFetch(joint_matrices, firsts.x), texelFetch(joint_matrices, firsts.x + 1),
                                 texelFetch(joint_matrices, firsts.x + 2));
  }
  position = vec4(position, 1) * matrix;
  mat3 rows = mat3(matrix);
  outward = outward * mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
}
#endif

void main() {
  int copy = gl_InstanceID * copies.x + int(vertex_position.w);
  int object = min(copy, copies.y - 1);
  int first = 4 * (first_instance + object);
  uvec4 placed = texelFetch(instances, first);
  vec4 turn = uintBitsToFloat(texelFetch(instances, first + 1));
  uvec4 sized = texelFetch(instances, first + 2);
  vec3 size = uintBitsToFloat(sized.xyz);

  vec3 position = vertex_position.xyz;
  vec3 outward = vertex_normal;
#ifdef POSED
  skin(object, position, outward);
#endif
  at = (to_eye * vec4(uintBitsToFloat(placed.xyz) + rotate(turn, position * size), 1)).xyz;

  // This is outward / size in direction, and stays finite where an axis is squashed flat.
  vec3 stretched = outward * size.yzx * size.zxy * (size.x * size.y * size.z < 0.0 ? -1.0 : 1.0);
  normal = mat3(to_eye) * rotate(turn, stretched * inversesqrt(max(dot(stretched, stretched), 1e-36)));

  number = int(placed.w);
  style = unpack_style(mesh_style | sized.w >> 24, unpackUnorm4x8(sized.w).z);
  uv = vertex_uv;
  color = vertex_color * vec4(unpackUnorm2x16(placed.w), unpackUnorm2x16(sized.w).x, 1);
  gl_Position = copy == object ? to_clip * vec4(at, 1) : nowhere;
}
