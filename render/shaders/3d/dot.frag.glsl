flat in vec3 color;
flat in vec4 lit_at;
flat in vec4 disc;

void main() {
  vec3 lit = color;
#ifdef SHADOWED
  // Mesa 22's llvmpipe would let the vertex shader read a shadow map that is still being drawn.
  lit *= light_on(lit_at.xyz, to_sun.xyz, lit_at.w, style.x);
#endif
  // An edge one pixel wide keeps the sum of the coverage all but constant as the disc slides over the pixels.
  emit(lit, 1.0, clamp(disc.z + 0.5 - distance(gl_FragCoord.xy, disc.xy), 0.0, 1.0), disc.w);
}
