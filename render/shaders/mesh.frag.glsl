in vec3 at;
in vec3 normal;
in vec2 uv;
in vec4 color;

#ifdef TEXTURED
uniform sampler2D picture;
uniform float alpha_cutoff;
#endif

void main() {
  vec3 face = cross(dFdx(at), dFdy(at));
  vec3 outward = dot(normal, normal) < 0.01 ? face : gl_FrontFacing ? normal : -normal;
  vec4 surface = color;
#ifdef TEXTURED
  surface *= texture(picture, uv);
  if (surface.a < alpha_cutoff) discard;
#endif
  emit(shade(surface.rgb, normalize(outward)), 1.0, -at.z);
}
