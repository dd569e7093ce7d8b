// Emits a quad of whole pixels, and passes on what to paint there. FigurePass::Quad has the same layout.
uniform usamplerBuffer quads;
uniform vec4 target;  // The framebuffer's lower left corner in the picture, and its size.

flat out vec4 placement;  // The centre in the picture, and the direction of the figure's x axis.
flat out vec4 extent;     // Half its size, and the scale from its pixels to fractions of its size.
flat out vec4 frame;      // Its corner and size in the texture.
flat out vec4 tint;
flat out uvec2 ids;  // Its picking id, and the index of its mask or, for a mixed quad, its brush.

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
