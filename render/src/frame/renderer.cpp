#include "frame/renderer.hpp"

#include "shared/assets/srgb.hpp"

namespace tw::detail {
namespace {

/// Leaves the scissor on `rect`.
void fill_rect(const Gl& gl, Rect rect, Color color) {
  const glm::vec4 linear = to_linear(color);
  gl.scissor(rect);
  gl.DepthMask(GL_TRUE);
  gl.ClearColor(linear.r, linear.g, linear.b, 1);
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

Renderer::Renderer(const Gl& gl, const ViewerOptions& options)
    : gl_(gl),
      slots_(gl, options.frames_in_flight),
      target_(gl, options.samples, options.offscreen),
      renderer_3d_(gl, slots_, options.threads) {}

int Renderer::max_size(const Gl& gl) {
  return std::min(gl.integer(GL_MAX_RENDERBUFFER_SIZE), gl.integer(GL_MAX_VIEWPORT_DIMS) - 2 * guard_band);
}

void Renderer::begin_frame(std::size_t upload_budget) {
  renderer_3d_.meshes().upload(upload_budget);
  atlases_.upload(upload_budget);
  glyphs_.begin_frame();
}

// Leaves the scissor inside the border.
void Renderer::draw_background(const RenderView& view) {
  const Rect picture{{0, 0}, target_.size()};
  if (view.opaque()) {
    if (view.border_width > 0) fill_rect(gl_, to_window(view.projection.rect, picture.gl_origin()), view.border);
    fill_rect(gl_, to_window(view.inside(), picture.gl_origin()), view.background);
    return;
  }
  figure_pass_.begin(picture);
  figure_pass_.blend_rect(view.projection.rect, view.background);
  for (const Rect bar : bars_inside(view.projection.rect, view.border_width)) {
    if (!bar.empty()) figure_pass_.fill(bar, view.border);
  }
  figure_pass_.end();
  gl_.scissor(to_window(view.inside(), picture.gl_origin()));
  gl_.DepthMask(GL_TRUE);
  gl_.Clear(GL_DEPTH_BUFFER_BIT);
}

std::size_t Renderer::draw(const RenderView& view, const Extras& extras) {
  if (renderer_3d_.cast_shadows(view, extras.lighting)) target_.bind();
  draw_background(view);
  return renderer_3d_.draw(view, extras, {0, target_.size().y});
}

Hit Renderer::pick(const Frame& frame, const RenderView& view, glm::ivec2 pixel) {
  pick_buffer_.begin();
  return view.projection_2d ? pick_2d(frame, view, pixel) : pick_3d(frame, view, pixel);
}

Hit Renderer::pick_3d(const Frame& frame, const RenderView& view, glm::ivec2 pixel) {
  const Scene& scene = renderer_3d_.load_scene(frame);
  renderer_3d_.draw_ids(view, pixel);
  slots_.submit();

  const glm::vec2 middle = glm::vec2(pixel) + 0.5F;
  const std::optional<PickBuffer::Found> found = pick_buffer_.read();
  if (!found) return {view.id, view.ray(middle)};
  return {view.id, view.ray(middle), scene.chunk_of(found->number).entities[Scene::row_of(found->number)],
          view.place_at(middle, found->depth)};
}

Hit Renderer::pick_2d(const Frame& frame, const RenderView& view, glm::ivec2 pixel) {
  const Rect target{pixel, {1, 1}};
  Damage under_cursor;
  under_cursor.reset(target);
  under_cursor.add_all();
  FigureStore figures;
  figures.update(frame, view.projection_2d.value_or(Projection2D{}), view.layers, atlases_.grids());
  const std::span<const Drawable> candidates = figures.select(under_cursor, {});
  figure_pass_.begin(target);
  for (std::uint32_t number = 0; number < candidates.size(); ++number) figure_pass_.draw_id(candidates[number], number);
  figure_pass_.end();

  const glm::vec2 middle = glm::vec2(pixel) + 0.5F;
  const std::optional<PickBuffer::Found> found = pick_buffer_.read();
  if (!found) return {view.id, view.ray(middle)};
  const Entity entity = candidates[found->number].figure->entity;
  const std::optional<Place> place = locator_.find(*frame.snapshot, entity);
  return {view.id, view.ray(middle), entity, view.ray(middle, place ? layer_at(*place) : Layer{}).origin};
}

}  // namespace tw::detail
