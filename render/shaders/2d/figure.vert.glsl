// Covers a rectangle of whole pixels, and hands on what is to be painted there. FigurePass::Quad has this layout.
uniform usamplerBuffer quads;
uniform vec4 target;  // The framebuffer's lower left corner in the picture, and its size.

flat out vec4 placement;  // The centre in the picture, and the way that the figure's x points.
flat out vec4 extent;   // Half its size, and what takes its own pixels to fractions of it.
flat out vec4 frame;    // Its corner and size in the texture.
flat out vec4 tint;
flat out uvec2 ids;  // Its own for picking, and its mask's or, among mixed quads, its brush's.

void main() {
  int first = gl_VertexID & ~3;
  vec4 bounds = vec4(ivec4(texelFetch(quads, first)));
  uvec4 size_color_mask = texelFetch(quads, first + 2);
  vec2 half_size = uintBitsToFloat(size_color_mask.xy);
  vec4 color = unpackUnorm4x8(size_color_mask.z);

  placement = uintBitsToFloat(texelFetch(quads, first + 1));
  extent = vec4(abs(half_size), 0.5 / half_size);
  frame = uintBitsToFloat(texelFetch(quads, first + 3));
  tint = vec4(color.rgb * color.a, color.a);
  ids = size_color_mask.zw;

  vec2 pixel = bounds.xy + bounds.zw * vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  gl_Position = vec4((pixel - target.xy) * vec2(2, -2) / target.zw - 1.0, 0, 1);
}
