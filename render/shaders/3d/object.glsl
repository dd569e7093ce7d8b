// Reads an object from the snapshot's columns, between its two ticks.
// An object's number is its chunk's place in `chunks`, times ROWS_PER_CHUNK, plus its row.
uniform isamplerBuffer chunks;  // Three texels a chunk, which say where its columns start: see ChunkRecord.
uniform samplerBuffer vectors;
uniform samplerBuffer rotations;
uniform samplerBuffer colors;
uniform samplerBuffer radii;

// An entry of a draw list: an object's number, and above it the bits of its style.
layout(location = 0) in uint entry;

int object_of(uint listed) { return int(listed & ((1u << STYLE_SHIFT) - 1u)); }

ivec4 column_indices(int object, int texel) {
  uint number = uint(object);
  return texelFetch(chunks, int(number / ROWS_PER_CHUNK) * 3 + texel) + int(number % ROWS_PER_CHUNK);
}

vec3 position_of(int object) {
  ivec4 at = column_indices(object, 0);
  return blend_linear(texelFetch(vectors, at.x), texelFetch(vectors, at.y), alpha).xyz;
}

vec4 color_of(int object) {
  ivec4 at = column_indices(object, 0);
  vec4 srgb = blend_linear(texelFetch(colors, at.z), texelFetch(colors, at.w), alpha);
  return vec4(to_linear(srgb.rgb), srgb.a);
}

// The scale of a unit mesh: the object's scale, times the size of its box or sphere.
vec3 size_of(int object) {
  ivec4 at = column_indices(object, 1);
  vec3 scale = blend_scale(texelFetch(vectors, at.x), texelFetch(vectors, at.y), alpha).xyz;
  return scale * texelFetch(vectors, at.z).xyz * (2.0 * texelFetch(radii, at.w).x);
}

vec4 rotation_of(int object) {
  ivec4 at = column_indices(object, 2);
  return blend_rotation(texelFetch(rotations, at.x), texelFetch(rotations, at.y), alpha).QUATERNION_ORDER;
}
