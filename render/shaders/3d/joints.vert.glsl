// Computes the skinning matrix of each joint of each object, which takes a vertex to its posed position in eye space.
// It walks up the hierarchy, as runtime/detail/ancestry.hpp does on the CPU.
uniform usamplerBuffer node_matrices;

int parent_of(int entry) { return int(texelFetch(rig, 4 * entry + 3).x); }

void main() {
  int instance = gl_VertexID / rig_size.y;
  int joint = rig_size.x + gl_VertexID - instance * rig_size.y;
  mat3x4 matrix = fetch_matrix(rig, 4 * joint);
  for (int node = parent_of(joint); node >= 0; node = parent_of(node))
    matrix = product(fetch_matrix(node_matrices, 3 * (instance * rig_size.x + node)), matrix);
  result = product(fetch_matrix(instances, INSTANCE_TEXELS * (first_instance + instance)), matrix);
}
