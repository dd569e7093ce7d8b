in vec3 at;
in vec3 normal;
in vec2 uv;
in vec4 color;

uniform sampler2D picture;
uniform float alpha_cutoff;

void main() {
  vec3 outward = gl_FrontFacing ? normal : -normal;
#ifdef FACETED
  vec3 face = cross(dFdx(at), dFdy(at));
  if (dot(normal, normal) < 0.01) outward = face;
#endif
  vec4 surface = color;
#ifdef TEXTURED
  surface *= texture(picture, uv);
#endif
#ifdef CUTOUT
  if (surface.a < alpha_cutoff) discard;
#endif
  emit(shade(surface.rgb, at, normalize(outward), style.x), surface.a, 1.0, -at.z);
}
