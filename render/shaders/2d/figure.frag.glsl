// A pixel's colour follows from the figure and the pixel's place in the picture, and from nothing that is interpolated.
// So it has the same bits however the figure is cut into rectangles, and whichever framebuffer it lands on.
uniform vec4 target;
uniform sampler2D picture;
uniform sampler2D glyphs;
uniform usamplerBuffer masks;

flat in vec4 placement;
flat in vec4 extent;
flat in vec4 frame;
flat in vec4 tint;
flat in uvec2 ids;

#ifdef PICKING
out uvec2 fragment;
#else
out vec4 fragment;
#endif

// How much of the pixel a shape covers. `at` is in pixels, along the figure's own axes.
float circle_coverage(vec2 at) {
  vec2 unit = 2.0 * at * extent.zw;
  vec2 slope = 2.0 * unit * extent.zw;
  float reach = dot(unit, unit) + 1e-20;
  float outside = (reach - sqrt(reach)) * inversesqrt(dot(slope, slope) + 1e-30);
  return clamp(0.5 - outside, 0.0, min(3.14159265 * extent.x * extent.y, 1.0));
}

float ring_coverage(vec2 at) {
  float inside = extent.x - length(at);
  return clamp(min(inside, frame.x - inside) + 0.5, 0.0, 1.0);
}

float rectangle_coverage(vec2 at) {
  vec2 inside = clamp(extent.xy - abs(at) + 0.5, vec2(0), min(2.0 * extent.xy, 1.0));
  return inside.x * inside.y;
}

vec4 sample_frame(sampler2D atlas, vec2 fraction) {
  vec2 texel = frame.xy + clamp(fraction * frame.zw, vec2(0.5), frame.zw - 0.5);  // Never sample the next frame.
  return textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0);
}

// Samples a glyph that has one texel per pixel.
vec4 glyph_at(vec2 pixel) { return texelFetch(glyphs, ivec2(frame.xy + pixel - placement.xy + extent.xy), 0); }

vec4 paint(vec2 pixel) {
  vec2 away = pixel - placement.xy;
  vec2 at = vec2(dot(away, placement.zw), away.y * placement.z - away.x * placement.w);
  vec2 fraction = at * extent.zw + 0.5;
#if defined(CIRCLE)
  vec4 color = vec4(circle_coverage(at));
#elif defined(RING)
  vec4 color = vec4(ring_coverage(at));
#elif defined(SPRITE)
  vec4 color = rectangle_coverage(at) * sample_frame(picture, fraction);
#elif defined(MIXED)
  // Each quad names its own brush, by the numbers of FigurePass::Brush.
  const uint circle = 1u, sprite = 2u, glyph = 5u, stretched_glyph = 6u;
  vec4 color = vec4(ids.y == circle ? circle_coverage(at) : rectangle_coverage(at));
  if (ids.y == sprite) color *= sample_frame(picture, fraction);
  if (ids.y == glyph) color = glyph_at(pixel);
  if (ids.y == stretched_glyph) color *= sample_frame(glyphs, fraction);
#else
  vec4 color = vec4(rectangle_coverage(at));
#endif
#ifdef MASKED
  ivec2 cell = ivec2(clamp(fraction * 64.0, 0.0, 63.0));
  uint holes = texelFetch(masks, int(ids.y) * 128 + cell.y * 2 + (cell.x >> 5)).r;
  color *= float(~holes >> (cell.x & 31) & 1u);
#endif
  return color;
}

void main() {
  vec2 pixel = target.xy + (floor(gl_FragCoord.xy) + 0.5) * vec2(1, -1);
#if defined(FILL)
  fragment = tint;
#elif defined(GLYPH)
  fragment = glyph_at(pixel) * tint;
#elif defined(COPY)
  fragment = texelFetch(picture, ivec2((pixel - frame.xy) * vec2(1, -1)), 0);
#elif defined(PICKING)
  if (paint(pixel).a < 0.35) discard;
  fragment = uvec2(ids.x + 1u, 0);
#else
  fragment = paint(pixel) * tint;
#endif
}
