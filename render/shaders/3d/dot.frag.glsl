flat in vec3 color;
flat in vec4 disc;

void main() {
  // An edge one pixel wide keeps the sum of the coverage all but constant as the disc slides over the pixels.
  emit(color, 1.0, clamp(disc.z + 0.5 - distance(gl_FragCoord.xy, disc.xy), 0.0, 1.0), disc.w);
}
