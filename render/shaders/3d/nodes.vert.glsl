// For each node of each object: its matrix relative to its parent, from the keys of the object's one or two clips.
const float step_keys = 0.0, cubic_keys = 2.0;  // As in ClipChannel::Interpolation.

vec4 slerp(vec4 from, vec4 to, float t) {
  float cosine = dot(from, to);
  if (abs(cosine) > 0.9995) return blend_rotation(from, to, t);
  float angle = acos(abs(cosine));
  return from * sin((1.0 - t) * angle) + to * (cosine < 0.0 ? -1.0 : 1.0) * sin(t * angle);
}

vec4 hermite(int value, float t, float seconds) {
  float rest = 1.0 - t;
  vec4 leaving = rig_numbers(value) * (1.0 + 2.0 * t) + rig_numbers(value + 1) * (t * seconds);
  vec4 arriving = rig_numbers(value + 3) * (1.0 + 2.0 * rest) - rig_numbers(value + 2) * (rest * seconds);
  return leaving * (rest * rest) + arriving * (t * t);
}

vec4 sample_channel(int header, float time, bool is_rotation) {
  uvec4 channel = texelFetch(rig, header);
  int first = int(channel.x);
  int count = int(channel.y);
  vec2 span = uintBitsToFloat(channel.zw);
  time = clamp(time + (rig_numbers(first).z == step_keys ? key_slack : 0.0), span.x, span.y);

  // A binary search, whose first guess is right if the keys are evenly spaced.
  int low = 0;
  int high = count - 1;
  int key = clamp(int((time - span.x) / max(span.y - span.x, 1e-30) * float(high)), low, high);
  vec4 times = rig_numbers(first + key);
  while (low < high && (time < times.x || time >= times.y)) {
    if (time < times.x) high = key - 1; else low = min(key + 1, high);
    key = (low + high) / 2;
    times = rig_numbers(first + key);
  }

  float seconds = times.y - times.x;
  float t = seconds > 0.0 && times.z != step_keys ? (time - times.x) / seconds : 0.0;
  int value = first + count + (times.z == cubic_keys ? 3 * key + 1 : key);
  vec4 from = rig_numbers(value);
  if (t <= 0.0) return from;
  if (times.z == cubic_keys) return hermite(value, t, seconds);
  return is_rotation ? slerp(from, rig_numbers(value + 1), t) : blend_linear(from, rig_numbers(value + 1), t);
}

struct Pose {
  vec4 position;
  vec4 rotation;
  vec4 scale;
};

Pose sample_node(int node, int clip, float time) {
  int header = 4 * (rig_size.x + rig_size.y) + 3 * (clip * rig_size.x + node);
  vec4 q = sample_channel(header + 1, time, true);
  return Pose(sample_channel(header, time, false), dot(q, q) > 0.0 ? normalize(q) : vec4(0, 0, 0, 1),
              sample_channel(header + 2, time, false));
}

void main() {
  int instance = gl_VertexID / rig_size.x;
  int node = gl_VertexID - instance * rig_size.x;
  uvec4 clips = texelFetch(instances, INSTANCE_TEXELS * (first_instance + instance) + 4);
  vec3 times = uintBitsToFloat(clips.yzw);

  // A loop, so that a driver which runs both sides of a branch still skips the clip that is not there.
  Pose pose = Pose(vec4(0), vec4(0, 0, 0, 1), vec4(1));
  float t = 1.0;
  for (int i = times.z < 1.0 ? 1 : 0; i >= 0; --i) {
    Pose next = sample_node(node, int(clips.x >> 16 * i & 0xFFFFu), i == 0 ? times.x : times.y);
    pose = Pose(blend_linear(pose.position, next.position, t), blend_rotation(pose.rotation, next.rotation, t),
                blend_linear(pose.scale, next.scale, t));
    t = times.z;
  }

  result = product(fetch_matrix(rig, 4 * node), matrix_of(pose.position.xyz, pose.rotation, pose.scale.xyz));
}
