// Copies the overlay's pixels.
uniform sampler2D sheet;

out vec4 fragment;

void main() { fragment = texelFetch(sheet, ivec2(gl_FragCoord.xy), 0); }
