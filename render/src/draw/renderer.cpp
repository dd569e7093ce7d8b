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

Renderer::Renderer(const Gl& gl, int samples) : gl_(gl), canvas_(gl, samples) {}

int Renderer::max_size(const Gl& gl) {
  return std::min(gl.integer(GL_MAX_RENDERBUFFER_SIZE), gl.integer(GL_MAX_VIEWPORT_DIMS) - 2 * guard_band);
}

void Renderer::begin_frame(std::size_t upload_budget) {
  if (meshes_.upload(upload_budget)) {
    shown_is_loaded_ = false;
    ++shown_.version;
  }
  atlases_.upload(upload_budget);
  loaded_in_this_frame_ = false;
  flat_candidates_.clear();
}

Scene Renderer::load(const Frame& frame) {
  if (!std::exchange(loaded_in_this_frame_, true)) objects_.begin_frame();
  shown_is_loaded_ = false;
  return {objects_.load(frame), meshes_.radii(), frame.alpha, shown_.version};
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
      shown_stamp_.add<Entity, Position, Rotation, Scale, Color, Parent, Mesh, Box, Sphere>(batch, chunk);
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
  gl_.viewport(rect);
  return list.size();
}

// The view is drawn again just as it was, slid so that `pixel` falls on the one pixel that there is.
void Renderer::begin_pick(std::size_t slot, const Frame& frame, const Shot& shot, glm::ivec2 pixel) {
  pick_buffer_.begin();
  flat_picks_[slot] = shot.flat.has_value();
  if (shot.flat) {
    pick_figure(frame, *shot.flat, pixel);
  } else {
    const Scene scene = load(frame);
    aim(scene, shot.optics, {pixel.x, pixel.y + 1}, {});
    number_pass_.draw(culler_.cull(scene, shot.optics, {pixel, {1, 1}}), meshes_);
  }
  pick_buffer_.keep(slot);
}

void Renderer::pick_figure(const Frame& frame, const FlatOptics& optics, glm::ivec2 pixel) {
  const Rect target{pixel, {1, 1}};
  Damage under_cursor;
  under_cursor.reset(target);
  under_cursor.add_all();
  FigureStore figures;
  figures.update(frame, optics, atlases_.grids());
  figure_pass_.begin(target);
  for (const Drawable& drawable : figures.select(under_cursor, {})) {
    figure_pass_.draw_number(drawable, static_cast<std::uint32_t>(flat_candidates_.size()));
    flat_candidates_.push_back(drawable.figure->entity);
  }
  figure_pass_.end();
}

Entity Renderer::picked(std::size_t slot) const {
  const std::optional<std::uint32_t> object = pick_buffer_.read(slot);
  if (!object) return {};
  return flat_picks_[slot] ? flat_candidates_[*object] : objects_.entity_of(*object);
}

}  // namespace tw::detail
