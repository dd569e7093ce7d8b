layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

uniform mat4 to_clip;
uniform vec4 ball;  // Its centre and its diameter.
uniform vec3 color;

out vec3 lit;

void main() {
  lit = color * (0.3 + 0.7 * max(normal.y, 0.0));
  gl_Position = to_clip * vec4(ball.xyz + position * ball.w, 1);
}
