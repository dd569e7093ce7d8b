layout(location = 0) in vec3 end_position;
layout(location = 1) in vec4 end_color;

out vec4 color;

void main() {
  color = vec4(to_linear(end_color.rgb), end_color.a);
  gl_Position = to_clip * (to_eye * vec4(end_position, 1));
}
