uniform vec4 ring;
uniform vec4 ring_color;

out vec4 fragment;

void main() {
  // A dark rim on either side sets the ring off from a crowd of any colour.
  float off = abs(distance(gl_FragCoord.xy - middle, ring.xy) - ring.z);
  float core = clamp(0.5 * ring.w + 0.5 - off, 0.0, 1.0);
  float rim = clamp(1.25 * ring.w + 0.5 - off, 0.0, 1.0);
  fragment = vec4(ring_color.rgb * core, ring_color.a * rim);
}
