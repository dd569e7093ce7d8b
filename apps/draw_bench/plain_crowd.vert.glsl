layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

#ifdef SKINNED
layout(location = 4) in uvec4 joints;
layout(location = 5) in vec4 weights;
uniform mat3x4 palette[64];
uniform mat3x4 model;
const vec3 tint = vec3(1);
#else
layout(location = 4) in mat3x4 model;  // For each instance, as is the next.
layout(location = 7) in vec3 tint;
#endif

uniform mat4 to_eye;
uniform mat4 to_clip;

out vec3 at;
out vec3 normal;
out vec2 uv;
out vec3 color;

void main() {
  vec4 point = vec4(position, 1);
  vec4 outward = vec4(vertex_normal, 0);
#ifdef SKINNED
  mat3x4 skin = palette[joints.x] * weights.x + palette[joints.y] * weights.y + palette[joints.z] * weights.z +
                palette[joints.w] * weights.w;
  point.xyz = point * skin;
  outward.xyz = outward * skin;
#endif
  at = (to_eye * vec4(point * model, 1)).xyz;
  normal = mat3(to_eye) * (outward * model);
  uv = vertex_uv;
  color = vertex_color.rgb * tint;
  gl_Position = to_clip * vec4(at, 1);
}
