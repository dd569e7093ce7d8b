// Does once for each object what all the vertices of its mesh need. Transform feedback keeps these four texels.
uniform samplerBuffer playbacks;  // Three texels an object: see PlaybackRecord.

flat out uvec4 texel_0;  // Its position; its linear red and green or, for picking, its number.
flat out uvec4 texel_1;  // Its rotation.
flat out uvec4 texel_2;  // Its size; 16 bits of blue, 8 of alpha, and its style.
flat out uvec4 texel_3;  // The clip that it plays and the one before, 16 bits each; the time in each; the first's weight.

float time_in(vec4 playback) {
  float time = playback.y + playback.z * clock;
  return playback.w > 0.0 ? mod(time, playback.w) : time;
}

uvec4 clips_of(int object) {
  int first = 3 * places_of(object, 2).z;
  vec4 current = texelFetch(playbacks, first);
  vec4 previous = texelFetch(playbacks, first + 1);
  vec2 fade = texelFetch(playbacks, first + 2).xy;
  float weight = fade.y > 0.0 ? clamp((clock - fade.x) / fade.y, 0.0, 1.0) : step(fade.x, clock);
  return uvec4(uint(current.x) | uint(previous.x) << 16, floatBitsToUint(vec3(time_in(current), time_in(previous), weight)));
}

void main() {
  int object = object_of(entry);
  vec4 color = color_of(object);
  uint blue_and_alpha = packUnorm2x16(vec2(color.b, 0)) | packUnorm4x8(vec4(0, 0, color.a, 0));
#ifdef PICKING
  texel_0 = uvec4(floatBitsToUint(position_of(object)), object);
#else
  texel_0 = uvec4(floatBitsToUint(position_of(object)), packUnorm2x16(color.rg));
#endif
  texel_1 = floatBitsToUint(rotation_of(object));
  texel_2 = uvec4(floatBitsToUint(size_of(object)), blue_and_alpha | (entry >> STYLE_SHIFT) << 24);
  texel_3 = clips_of(object);
}
