// For each joint of each object: the matrix that takes a vertex to its place in the pose. This is the shaders' walk up
// the parents. The processor's is runtime/detail/ancestry.hpp.
uniform samplerBuffer node_matrices;

int parent_of(int entry) { return int(texelFetch(rig, 4 * entry + 3).x); }

void main() {
  int instance = gl_VertexID / rig_size.y;
  int joint = rig_size.x + gl_VertexID - instance * rig_size.y;
  mat3x4 matrix = rig_matrix(4 * joint);
  for (int node = parent_of(joint); node >= 0; node = parent_of(node)) {
    int first = 3 * (instance * rig_size.x + node);
    matrix = product(mat3x4(texelFetch(node_matrices, first), texelFetch(node_matrices, first + 1),
                            texelFetch(node_matrices, first + 2)), matrix);
  }
  write(matrix);
}
