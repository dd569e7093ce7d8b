// Computes once for each object what all the vertices of its mesh need. Transform feedback captures the INSTANCE_TEXELS
// texels of output.
uniform samplerBuffer playbacks;  // Three texels an object: see PlaybackRecord.

out mat3x4 placement;       // From the model's space to the eye's.
flat out uvec4 appearance;  // Its linear colour or, for picking, its number; then 16 bits each of alpha and style.
flat out uvec4 clips;       // The current and previous clips, 16 bits each; the time in each; the current one's weight.

float time_in(vec4 playback) {
  float time = playback.y + playback.z * clock;
  return playback.w > 0.0 ? mod(time + key_slack, playback.w) - key_slack : time;
}

uvec4 clips_of(int object) {
  int first = 3 * column_indices(object, 2).z;
  vec4 current = texelFetch(playbacks, first);
  vec4 previous = texelFetch(playbacks, first + 1);
  vec2 fade = texelFetch(playbacks, first + 2).xy;
  float weight = fade.y > 0.0 ? clamp((clock - fade.x) / fade.y, 0.0, 1.0) : step(fade.x, clock);
  return uvec4(uint(current.x) | uint(previous.x) << 16, floatBitsToUint(vec3(time_in(current), time_in(previous), weight)));
}

void main() {
  int object = object_of(entry);
  vec4 color = color_of(object);
  placement = product(mat3x4(transpose(to_eye)), matrix_of(position_of(object), rotation_of(object), size_of(object)));
  appearance = uvec4(floatBitsToUint(color.rgb), packUnorm2x16(vec2(color.a, 0)) | (entry >> STYLE_SHIFT) << 16);
#ifdef PICKING
  appearance.x = uint(object);
#endif
  clips = clips_of(object);
}
