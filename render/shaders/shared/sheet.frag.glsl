// Gives the pixels of Dear ImGui's windows, with their alpha premultiplied.
uniform sampler2D sheet;

out vec4 fragment;

void main() { fragment = texelFetch(sheet, ivec2(gl_FragCoord.xy), 0); }
