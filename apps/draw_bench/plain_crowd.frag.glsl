// The viewer's shading, and nothing else.
in vec3 at;
in vec3 normal;
in vec2 uv;
in vec3 color;

uniform sampler2D picture;
uniform vec3 to_sun;
uniform vec3 sun;
uniform vec3 ambient;

out vec4 fragment;

void main() {
#ifdef FACETED
  vec3 outward = cross(dFdx(at), dFdy(at));
#else
  vec3 outward = gl_FrontFacing ? normal : -normal;
#endif
  vec3 surface = color;
#ifdef TEXTURED
  surface *= texture(picture, uv).rgb;
#endif
  fragment = vec4(surface * (ambient + sun * max(dot(normalize(outward), to_sun), 0.0)), 1);
}
