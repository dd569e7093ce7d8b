layout(location = 0) in vec4 vertex_position;  // w is the index of its copy: see ModelLayout::Level.
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

// The object's data, as written by instance.vert.glsl.
#ifdef COPIED
uniform usamplerBuffer instances;
uniform int first_instance;
uniform ivec2 copies;  // How many objects an instance draws, and how many there are.

int copy_number() { return gl_InstanceID * copies.x + int(vertex_position.w); }
int object_number() { return min(copy_number(), copies.y - 1); }
int first_texel() { return INSTANCE_TEXELS * (first_instance + object_number()); }
mat3x4 placement() { return fetch_matrix(instances, first_texel()); }
uvec4 object_appearance() { return texelFetch(instances, first_texel() + 3); }
#else
layout(location = 6) in mat3x4 instance_placement;
layout(location = 9) in uvec4 instance_appearance;

int copy_number() { return gl_InstanceID; }
int object_number() { return gl_InstanceID; }
mat3x4 placement() { return instance_placement; }
uvec4 object_appearance() { return instance_appearance; }
#endif

uniform uint mesh_style;
uniform float handedness;  // -1 for mirrored objects, whose winding order is reversed.

flat out int number;
out vec3 at;
out vec3 normal;
out vec2 uv;
out vec4 color;

#ifdef SKINNED
layout(location = 4) in uvec4 vertex_joints;
layout(location = 5) in vec4 vertex_weights;

uniform usamplerBuffer joint_matrices;  // From joints.vert.glsl.
uniform ivec2 rig_size;
uniform int influences;

mat3x4 to_eye_space() {
  mat3x4 matrix = mat3x4(0);
  ivec4 firsts = 3 * (object_number() * rig_size.y + ivec4(vertex_joints));
  vec4 weights = vertex_weights;
  for (int i = 0; i < influences; ++i, firsts = firsts.yzwx, weights = weights.yzwx)
    matrix += weights.x * fetch_matrix(joint_matrices, firsts.x);
  return matrix;
}
#else
mat3x4 to_eye_space() { return placement(); }
#endif

void main() {
  mat3x4 matrix = to_eye_space();
  at = vec4(vertex_position.xyz, 1) * matrix;

  // The cofactors turn a normal as the inverse transpose does, and stay finite where an axis is squashed flat.
  mat3 rows = mat3(matrix);
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  vec3 outward = vertex_normal * cofactors;
  normal = outward * (inversesqrt(max(dot(outward, outward), 1e-36)) * handedness);

  uvec4 appearance = object_appearance();
  number = int(appearance.x);
  set_style(mesh_style | appearance.w >> 16, unpackUnorm2x16(appearance.w).x);
  uv = vertex_uv;
  color = vertex_color * vec4(uintBitsToFloat(appearance.xyz), 1);
  gl_Position = copy_number() == object_number() ? to_clip * vec4(at, 1) : clipped_position;
}
