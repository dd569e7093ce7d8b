// Copies the cached pixels of Dear ImGui's windows, whose alpha is premultiplied.
uniform sampler2D gui_texture;

out vec4 fragment;

void main() { fragment = texelFetch(gui_texture, ivec2(gl_FragCoord.xy), 0); }
