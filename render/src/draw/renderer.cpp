#include "draw/renderer.hpp"

#include "assets/srgb.hpp"

namespace tw::detail {
namespace {

/// The block in view.glsl.
struct ViewUniforms {
  glm::mat4 to_eye;
  glm::mat4 to_clip;
  glm::vec4 to_sun;
  glm::vec4 sun;
  glm::vec4 ambient;
  glm::vec2 middle;
  glm::vec2 half_size;
  float focal;
  float perspective;
  float near_plane;
  float alpha;
};

/// `rect` in window coordinates, which run up from the pixel whose lower left corner is at `origin` in the picture.
Rect to_window(Rect rect, glm::ivec2 origin) {
  return {{rect.corner.x - origin.x, origin.y - rect.corner.y - rect.size.y}, rect.size};
}

void set_viewport(const Gl& gl, Rect rect) { gl.Viewport(rect.corner.x, rect.corner.y, rect.size.x, rect.size.y); }

/// Leaves the scissor on `rect`.
void fill_rect(const Gl& gl, Rect rect, Color color) {
  const glm::vec4 linear = to_linear(color);
  gl.Enable(GL_SCISSOR_TEST);
  gl.Scissor(rect.corner.x, rect.corner.y, std::max(rect.size.x, 0), std::max(rect.size.y, 0));
  gl.DepthMask(GL_TRUE);
  gl.ClearColor(linear.r, linear.g, linear.b, 1);
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

Renderer::Renderer(const Gl& gl, int samples) : gl_(gl), canvas_(gl, samples) {}

int Renderer::max_size(const Gl& gl) {
  return std::min(gl.integer(GL_MAX_RENDERBUFFER_SIZE), gl.integer(GL_MAX_VIEWPORT_DIMS) - 2 * guard_band);
}

void Renderer::begin_frame(std::size_t upload_budget) {
  meshes_.upload(upload_budget);
  objects_.begin_frame();
}

Scene Renderer::load(const Frame& frame) { return {objects_.load(frame), meshes_.radii(), frame.alpha}; }

void Renderer::begin_picture(glm::ivec2 size, bool kept, std::span<const Shot> shots) {
  canvas_.begin(size, kept);
  if (shots.empty() || shots.front().optics.rect.size != size) fill_rect(gl_, {{0, 0}, size}, {0, 0, 0});
}

void Renderer::aim(const Scene& scene, const Optics& optics, glm::ivec2 origin, const Lighting& lighting) const {
  const Rect guarded = to_window(optics.rect, origin).grown(guard_band);
  const ViewUniforms uniforms{.to_eye = optics.to_eye,
                              .to_clip = optics.projection(guard_band),
                              .to_sun = optics.to_eye * glm::vec4(-direction_or(lighting.direction, {0, -1, 0}), 0),
                              .sun = {lighting.sun, 0},
                              .ambient = {lighting.ambient, 0},
                              .middle = guarded.middle(),
                              .half_size = guarded.half_size(),
                              .focal = optics.focal,
                              .perspective = optics.perspective ? 1.0F : 0.0F,
                              .near_plane = optics.near_plane,
                              .alpha = scene.alpha};
  gl_.BindBufferBase(GL_UNIFORM_BUFFER, 0, view_uniforms_);
  gl_.stream<ViewUniforms>(GL_UNIFORM_BUFFER, {&uniforms, 1});
  set_viewport(gl_, guarded);
  objects_.bind();
}

std::size_t Renderer::draw(const Scene& scene, const Shot& shot, const Extras& extras) {
  const glm::ivec2 origin(0, canvas_.size().y);
  const Rect rect = to_window(shot.optics.rect, origin);
  if (shot.border_width > 0) fill_rect(gl_, rect, shot.border);
  fill_rect(gl_, rect.grown(-shot.border_width), shot.background);

  aim(scene, shot.optics, origin, extras.lighting);
  const DrawList& list = culler_.cull(scene, shot.optics, shot.optics.rect);
  color_pass_.draw(list, meshes_);
  guide_pass_.draw_lines(extras.lines);
  if (extras.ring) guide_pass_.draw_ring(*extras.ring, shot.optics);
  set_viewport(gl_, rect);
  return list.size();
}

// The view is drawn again just as it was, slid so that `pixel` falls on the one pixel that there is.
void Renderer::begin_pick(std::size_t slot, const Scene& scene, const Optics& optics, glm::ivec2 pixel) {
  pick_buffer_.begin();
  aim(scene, optics, {pixel.x, pixel.y + 1}, {});
  number_pass_.draw(culler_.cull(scene, optics, {pixel, {1, 1}}), meshes_);
  pick_buffer_.keep(slot);
}

Entity Renderer::picked(std::size_t slot) const {
  const std::optional<std::uint32_t> object = pick_buffer_.read(slot);
  return object ? objects_.entity_of(*object) : Entity{};
}

}  // namespace tw::detail
