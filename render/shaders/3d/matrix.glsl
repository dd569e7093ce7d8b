// An affine matrix is kept as a mat3x4 whose columns are its rows, so `point * matrix` applies it.

mat3x4 fetch_matrix(usamplerBuffer texels, int first) {
  return mat3x4(uintBitsToFloat(texelFetch(texels, first)), uintBitsToFloat(texelFetch(texels, first + 1)),
                uintBitsToFloat(texelFetch(texels, first + 2)));
}

mat3x4 product(mat3x4 outer, mat3x4 inner) { return mat4(inner) * outer; }

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

mat3x4 matrix_of(vec3 position, vec4 rotation, vec3 scale) {
  return transpose(mat4x3(rotate(rotation, vec3(scale.x, 0, 0)), rotate(rotation, vec3(0, scale.y, 0)),
                          rotate(rotation, vec3(0, 0, scale.z)), position));
}
