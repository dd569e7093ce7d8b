// Gives the pixels of Dear ImGui's windows, with their alpha premultiplied.
uniform sampler2D gui_texture;

out vec4 fragment;

void main() { fragment = texelFetch(gui_texture, ivec2(gl_FragCoord.xy), 0); }
