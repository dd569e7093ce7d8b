// What the two steps that pose a model share. Each writes a matrix, as three rows, by transform feedback.
uniform usamplerBuffer rig;  // See RigTable.
uniform ivec2 rig_size;      // Its nodes and its joints.

out vec4 row_0;
out vec4 row_1;
out vec4 row_2;

vec4 rig_numbers(int texel) { return uintBitsToFloat(texelFetch(rig, texel)); }

// An affine matrix is kept with its rows as columns, so `point * matrix` applies it.
mat3x4 rig_matrix(int first) { return mat3x4(rig_numbers(first), rig_numbers(first + 1), rig_numbers(first + 2)); }

mat3x4 product(mat3x4 outer, mat3x4 inner) { return mat4(inner) * outer; }

void write(mat3x4 matrix) {
  row_0 = matrix[0];
  row_1 = matrix[1];
  row_2 = matrix[2];
}
