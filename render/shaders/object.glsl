// Reads an object from the snapshot's columns and blends it as tw::blend does.
// An object's number is its chunk's place in `chunks`, times ROWS_PER_CHUNK, plus its row.
uniform isamplerBuffer chunks;  // Three texels a chunk, which say where its columns start: see ChunkRecord.
uniform samplerBuffer vectors;
uniform samplerBuffer rotations;
uniform samplerBuffer colors;
uniform samplerBuffer radii;
uniform isamplerBuffer listed;  // The numbers of the objects that an instanced draw is for.

ivec4 places_of(int object, int texel) {
  uint number = uint(object);
  return texelFetch(chunks, int(number / ROWS_PER_CHUNK) * 3 + texel) + int(number % ROWS_PER_CHUNK);
}

// Unlike mix(), this leaves what has not moved exactly where it is.
vec3 blend(vec3 from, vec3 to) { return from + (to - from) * alpha; }

vec3 position_of(int object) {
  ivec4 at = places_of(object, 0);
  return blend(texelFetch(vectors, at.x).xyz, texelFetch(vectors, at.y).xyz);
}

vec3 color_of(int object) {
  ivec4 at = places_of(object, 0);
  return to_linear(blend(texelFetch(colors, at.z).rgb, texelFetch(colors, at.w).rgb));
}

// What stretches a mesh that is one unit long: the object's scale, times the size of its box or sphere.
vec3 size_of(int object) {
  ivec4 at = places_of(object, 1);
  vec3 from = texelFetch(vectors, at.x).xyz;
  vec3 to = texelFetch(vectors, at.y).xyz;
  vec3 scale = mix(blend(from, to), to, lessThan(from * to * alpha, vec3(0)));
  return scale * texelFetch(vectors, at.z).xyz * (2.0 * texelFetch(radii, at.w).x);
}

vec4 rotation_of(int object) {
  ivec4 at = places_of(object, 2);
  vec4 from = texelFetch(rotations, at.x).QUATERNION_ORDER;
  vec4 to = texelFetch(rotations, at.y).QUATERNION_ORDER;
  return normalize(mix(from, dot(from, to) < 0.0 ? -to : to, alpha));
}

vec3 rotate(vec4 turn, vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
