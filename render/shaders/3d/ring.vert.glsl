// Covers the ring that marks an object.
uniform vec4 ring;  // Its centre from the middle of the viewport, its radius and its width, in pixels.

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = vec4((ring.xy + corner * (ring.z + 2.0 * ring.w)) / half_size, 0, 1);
}
