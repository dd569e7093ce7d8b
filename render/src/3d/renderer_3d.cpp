#include "3d/renderer_3d.hpp"

#include <tickwork/runtime/profiler.hpp>

#include "3d/draw/view_uniforms.hpp"

namespace tw::detail {

Renderer3D::Renderer3D(const Gl& gl, FrameSlots& slots, int threads)
    : gl_(gl),
      max_point_size_(std::min<float>(gl.max_point_size(), max_sprite_size)),
      workers_(threads),
      uploader_(gl, slots, workers_) {}

// If the GPU runs out of memory, the caches no longer match its contents. They are dropped, so that the next frame
// uploads everything.
void Renderer3D::upload(FunctionRef<void()> work) {
  try {
    work();
  } catch (...) {
    uploader_.abandon();
    store_.reset();
    lists_.clear();
    throw;
  }
}

const Scene& Renderer3D::load_scene(const Frame& frame) {
  TICKWORK_ZONE("upload");
  scene_ = &builder_.build(frame, meshes_.table());
  upload([this] {
    if (!store_ && !scene_->chunks.empty()) store_.emplace(gl_, uploader_);
    if (store_) store_->load(*scene_);
  });
  return *scene_;
}

const ViewObjects& Renderer3D::cull(ListKey key, const CullView& view) {
  TICKWORK_ZONE("cull");
  ViewObjects& objects = lists_.try_emplace(key, gl_).first->second;
  upload([&] { objects.update(*scene_, view, workers_, uploader_); });
  return objects;
}

void Renderer3D::bind_view(const Projection& projection, glm::ivec2 origin, const Lighting& lighting,
                           const Cascades& cascades) const {
  const Rect guarded = to_window(projection.rect, origin).grown(guard_band);
  const ViewUniforms uniforms(*scene_, projection, guarded, lighting, cascades);
  gl_.BindBufferBase(GL_UNIFORM_BUFFER, 0, view_uniforms_);
  gl_.stream<ViewUniforms>(GL_UNIFORM_BUFFER, {&uniforms, 1});
  gl_.viewport(guarded);
  if (store_) store_->bind();
}

// Returns 0 if the view has no shadows.
int Renderer3D::shadow_map_size(const RenderView& view, const Lighting& lighting) const {
  if (!view.shadows || !lighting.shadows) return 0;
  return ShadowMaps::size_for(view.projection.rect.size, lighting.shadow_map_size, max_texture_size_);
}

bool Renderer3D::cast_shadows(const RenderView& view, const Lighting& lighting) {
  const int size = shadow_map_size(view, lighting);
  cascades_ = size > 0 ? plan_cascades(*scene_, view.projection, lighting, size) : Cascades{};
  if (cascades_.count == 0) return false;
  TICKWORK_ZONE("shadows");
  const ShadowMaps& maps = shadow_maps_.try_emplace(size, gl_, size).first->second;
  for (std::size_t layer = 0; layer < cascades_.count; ++layer) {
    const Projection& from_sun = cascades_.list[layer].projection;
    const ViewObjects& casters =
        cull({view.id, layer}, {from_sun, from_sun.rect, view.layers, RenderPass::shadow_map, max_point_size_,
                                caster_volume(view.projection, cascades_, layer, lighting)});
    maps.begin(layer);
    bind_view(from_sun, from_sun.rect.gl_origin(), lighting, {});
    objects_.draw_opaque({*scene_, casters, RenderPass::shadow_map});
  }
  maps.end();
  return true;
}

std::size_t Renderer3D::draw(const RenderView& view, const Extras& extras, glm::ivec2 origin) {
  const Projection& projection = view.projection;
  const ViewObjects& seen =
      cull({view.id, picture_list}, {projection, projection.rect, view.layers, RenderPass::color, max_point_size_});
  // This frame's count alone would change as the camera moves, and link a new program. So the option is tested too.
  const bool one_cascade = extras.lighting.shadow_cascades <= 1 && cascades_.count == 1;
  const ShadowLookup shadows{true, extras.lighting.soft_shadows, one_cascade};
  const ObjectPass::Context context{*scene_, seen, RenderPass::color, cascades_.count > 0 ? shadows : ShadowLookup{}};
  bind_view(projection, origin, extras.lighting, cascades_);
  objects_.draw_opaque(context);
  guides_.draw_lines(extras.lines);
  objects_.draw_transparent(context);
  if (extras.ring && view.layers.contains(extras.ring->layer.order)) guides_.draw_ring(*extras.ring, projection);
  gl_.viewport(to_window(projection.rect, origin));
  return seen.list().objects;
}

// The view is drawn again exactly as before, offset so that `pixel` lands on the framebuffer's only pixel.
void Renderer3D::draw_ids(const RenderView& view, glm::ivec2 pixel) {
  const ViewObjects& candidates =
      cull({view.id, pick_list}, {view.projection, {pixel, {1, 1}}, view.layers, RenderPass::pick, max_point_size_});
  const ObjectPass::Context context{*scene_, candidates, RenderPass::pick};
  bind_view(view.projection, {pixel.x, pixel.y + 1}, {}, {});
  objects_.draw_opaque(context);
  objects_.draw_transparent(context);
}

void Renderer3D::release_unused(std::span<const RenderView> views, const Lighting& lighting) {
  std::erase_if(shadow_maps_, [&](const auto& entry) {
    return std::ranges::none_of(views,
                                [&](const RenderView& view) { return shadow_map_size(view, lighting) == entry.first; });
  });
  std::erase_if(lists_,
                [&](const auto& entry) { return std::ranges::count(views, entry.first.first, &RenderView::id) == 0; });
}

}  // namespace tw::detail
