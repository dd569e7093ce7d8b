// Passes an object's material from the vertex shader to the fragment shader: whether it is unlit, blended and additive,
// each as 0 or 1, and then its alpha. Programs for opaque, lit objects pass nothing.
#ifndef STYLED
const vec4 style = vec4(0, 0, 0, 1);
void set_style(uint bits, float opacity) {}
#elif defined(FRAGMENT)
flat in vec4 style;
#else
flat out vec4 style;

// `bits` are those of style_of(Material).
void set_style(uint bits, float opacity) { style = vec4(notEqual(uvec3(bits) & uvec3(1, 6, 4), uvec3(0)), opacity); }
#endif
