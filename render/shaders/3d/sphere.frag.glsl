flat in vec3 color;
flat in vec4 ball;

void main() {
  vec2 across = (gl_FragCoord.xy - middle) / focal;
  vec3 origin = vec3(across * (1.0 - perspective), 0);
  vec3 ray = normalize(vec3(across * perspective, -1));
  vec3 closest = origin + ray * dot(ball.xyz - origin, ray);
  float miss = distance(closest, ball.xyz);
  float coverage = min((ball.w - miss) / pixel_size(closest) + 0.5, 1.0);
  vec3 hit = closest - ray * sqrt(max((ball.w - miss) * (ball.w + miss), 0.0));
  if (coverage <= 0.0 || -hit.z < near_plane) discard;

  vec4 clip = to_clip * vec4(hit, 1);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  emit(shade(color, hit, normalize(hit - ball.xyz), style.x), 1.0, coverage, -hit.z);
}
