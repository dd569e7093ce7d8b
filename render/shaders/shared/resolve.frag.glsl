// Averages the samples of a pixel in linear light, which a blit need not do before OpenGL 4.4.
uniform sampler2DMS picture;
uniform int samples;

out vec4 fragment;

void main() {
  vec4 sum = vec4(0);
  for (int i = 0; i < samples; ++i) sum += texelFetch(picture, ivec2(gl_FragCoord.xy), i);
  fragment = sum / float(samples);
}
