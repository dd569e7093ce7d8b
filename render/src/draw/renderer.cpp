#include "draw/renderer.hpp"

#include <tickwork/runtime/profiler.hpp>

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

/// Leaves the scissor on `rect`.
void fill_rect(const Gl& gl, Rect rect, Color color) {
  const glm::vec4 linear = to_linear(color);
  gl.scissor(rect);
  gl.DepthMask(GL_TRUE);
  gl.ClearColor(linear.r, linear.g, linear.b, 1);
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

Renderer::Renderer(const Gl& gl, int samples) : gl_(gl), target_(gl, samples) {}

int Renderer::max_size(const Gl& gl) {
  return std::min(gl.integer(GL_MAX_RENDERBUFFER_SIZE), gl.integer(GL_MAX_VIEWPORT_DIMS) - 2 * guard_band);
}

void Renderer::begin_frame(std::size_t upload_budget) {
  if (meshes_.upload(upload_budget)) {
    shown_is_loaded_ = false;
    ++shown_.version;
  }
  atlases_.upload(upload_budget);
  glyphs_.begin_frame();
}

Scene Renderer::load(const Frame& frame) {
  shown_is_loaded_ = false;
  return {objects_.load(frame), meshes_.radii(), meshes_.largest_radius(), frame.alpha, shown_.version};
}

bool Renderer::solids_changed(const Frame& frame) {
  if (frame.snapshot == shown_snapshot_ && frame.alpha == shown_.alpha) return false;
  const std::span<const Batch> batches = frame.snapshot ? frame.snapshot->batches() : std::span<const Batch>();
  const auto has_solid_children = [](const Batch& batch) {
    return batch.size() > 0 && has_solids(batch) && batch.has<Parent>();
  };
  const bool any_may_be_a_parent = std::ranges::any_of(batches, has_solid_children);
  for (const Batch& batch : batches) {
    if (!any_may_be_a_parent && !has_solids(batch)) continue;
    for (std::size_t chunk = 0; chunk < batch.chunk_count(); ++chunk) {
      shown_stamp_.add<Entity, Position, Rotation, Scale, Color, Parent, Layer, Mesh, Box, Sphere>(batch, chunk);
    }
  }
  return shown_stamp_.changed(frame.alpha);
}

const Scene& Renderer::show(const Frame& frame) {
  TICKWORK_ZONE("upload");
  if (solids_changed(frame)) {
    shown_is_loaded_ = false;
    ++shown_.version;
  }
  if (shown_is_loaded_) return shown_;
  shown_ = load(frame);
  shown_snapshot_ = frame.snapshot;
  shown_is_loaded_ = true;
  return shown_;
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
  gl_.viewport(guarded);
  objects_.bind();
}

// Leaves the scissor inside the border.
void Renderer::draw_background(const Shot& shot) {
  const Rect picture{{0, 0}, target_.size()};
  if (shot.opaque()) {
    if (shot.border_width > 0) fill_rect(gl_, to_window(shot.optics.rect, picture.gl_origin()), shot.border);
    fill_rect(gl_, to_window(shot.inside(), picture.gl_origin()), shot.background);
    return;
  }
  figure_pass_.begin(picture);
  figure_pass_.lay(shot.optics.rect, shot.background);
  for (const Rect bar : bars_inside(shot.optics.rect, shot.border_width)) {
    if (!bar.empty()) figure_pass_.fill(bar, shot.border);
  }
  figure_pass_.end();
  gl_.scissor(to_window(shot.inside(), picture.gl_origin()));
  gl_.DepthMask(GL_TRUE);
  gl_.Clear(GL_DEPTH_BUFFER_BIT);
}

std::size_t Renderer::draw(const Scene& scene, const Shot& shot, const Extras& extras) {
  const glm::ivec2 origin(0, target_.size().y);
  draw_background(shot);
  aim(scene, shot.optics, origin, extras.lighting);
  const DrawList& list = culler_.cull(scene, shot, shot.optics.rect);
  color_pass_.draw(list, meshes_);
  guide_pass_.draw_lines(extras.lines);
  if (extras.ring && shot.layers.contains(extras.ring->layer.order)) guide_pass_.draw_ring(*extras.ring, shot.optics);
  gl_.viewport(to_window(shot.optics.rect, origin));
  return list.size();
}

// The view is drawn again just as it was, slid so that `pixel` falls on the one pixel that there is.
Hit Renderer::pick(const Frame& frame, const Shot& shot, glm::ivec2 pixel) {
  pick_buffer_.begin();
  return shot.flat ? pick_figure(frame, shot, pixel) : pick_solid(frame, shot, pixel);
}

Hit Renderer::pick_solid(const Frame& frame, const Shot& shot, glm::ivec2 pixel) {
  const bool is_loaded = shown_is_loaded_ && frame.snapshot == shown_snapshot_ && frame.alpha == shown_.alpha;
  const Scene scene = is_loaded ? shown_ : load(frame);
  aim(scene, shot.optics, {pixel.x, pixel.y + 1}, {});
  number_pass_.draw(culler_.cull(scene, shot, {pixel, {1, 1}}), meshes_);

  const glm::vec2 middle = glm::vec2(pixel) + 0.5F;
  const std::optional<PickBuffer::Found> found = pick_buffer_.read();
  if (!found) return {shot.id, shot.ray(middle)};
  return {shot.id, shot.ray(middle), objects_.entity_of(found->number), shot.place_at(middle, found->depth)};
}

Hit Renderer::pick_figure(const Frame& frame, const Shot& shot, glm::ivec2 pixel) {
  const Rect target{pixel, {1, 1}};
  Damage under_cursor;
  under_cursor.reset(target);
  under_cursor.add_all();
  FigureStore figures;
  figures.update(frame, shot.flat.value_or(FlatOptics{}), shot.layers, atlases_.grids());
  const std::span<const Drawable> candidates = figures.select(under_cursor, {});
  figure_pass_.begin(target);
  for (std::uint32_t number = 0; number < candidates.size(); ++number)
    figure_pass_.draw_number(candidates[number], number);
  figure_pass_.end();

  const glm::vec2 middle = glm::vec2(pixel) + 0.5F;
  const std::optional<PickBuffer::Found> found = pick_buffer_.read();
  if (!found) return {shot.id, shot.ray(middle)};
  const Entity entity = candidates[found->number].figure->entity;
  const std::optional<Place> place = locator_.find(*frame.snapshot, entity);
  return {shot.id, shot.ray(middle), entity, shot.ray(middle, place ? layer_at(*place) : Layer{}).origin};
}

}  // namespace tw::detail
