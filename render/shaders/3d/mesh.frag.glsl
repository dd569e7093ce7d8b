in vec3 at;
in vec3 normal;
in vec2 uv;
in vec4 color;

uniform sampler2D picture;
uniform float alpha_cutoff;

void main() {
#if defined(FACETED) && !defined(SMOOTH)
  vec3 outward = cross(dFdx(at), dFdy(at));
#elif defined(FACETED)
  vec3 face = cross(dFdx(at), dFdy(at));
  vec3 outward = dot(normal, normal) < 0.01 ? face : gl_FrontFacing ? normal : -normal;
#else
  vec3 outward = gl_FrontFacing ? normal : -normal;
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
