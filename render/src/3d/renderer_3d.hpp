// Draws and picks 3D views. This is the place to start reading the folder:
//
//   const Scene& scene = renderer.load_scene(frame);
//   renderer.cast_shadows(view, lighting);
//   ... bind a framebuffer ...
//   renderer.draw(view, extras, origin);
#pragma once

#include "3d/draw/guide_pass.hpp"
#include "3d/draw/object_pass.hpp"
#include "3d/draw/object_store.hpp"
#include "3d/draw/shadow_maps.hpp"
#include "3d/scene/cascades.hpp"
#include "3d/scene/scene_builder.hpp"

namespace tw::detail {

/// Use it only on the thread where its context is current.
class Renderer3D {
 public:
  Renderer3D(const Gl& gl, FrameSlots& slots, int threads);

  MeshLibrary& meshes() { return meshes_; }

  /// Builds and uploads the scene of `frame`, which the functions below then draw. If its objects look the same as the
  /// last frame's, this makes no OpenGL call. The scene is valid until the next call, or until a model is uploaded.
  const Scene& load_scene(const Frame& frame);

  /// Draws the shadow maps that `view` needs, if any. Returns whether that has left another framebuffer bound.
  bool cast_shadows(const RenderView& view, const Lighting& lighting);

  /// Draws `view`, which must be the last one given to `cast_shadows`, on a framebuffer whose lower left corner is at
  /// `origin` in the picture. Returns how many objects it drew. The viewport stays set to the view.
  std::size_t draw(const RenderView& view, const Extras& extras, glm::ivec2 origin);

  /// Draws the numbers of the objects at `pixel` of `view`, on a framebuffer of one pixel.
  void draw_ids(const RenderView& view, glm::ivec2 pixel);

  /// Frees what is kept for views that the picture no longer has.
  void release_unused(std::span<const RenderView> views, const Lighting& lighting);

  /// Totals over all frames.
  std::size_t uploaded_bytes() const { return store_ ? store_->uploaded_bytes() : 0; }
  std::size_t children_placed() const { return builder_.children_placed(); }

 private:
  /// A view has a list for each cascade, and after those one for its picture and one for picks.
  using ListKey = std::pair<ViewId, std::size_t>;
  static constexpr std::size_t picture_list = Cascades::max_count;
  static constexpr std::size_t pick_list = picture_list + 1;

  const ViewObjects& cull(ListKey key, const CullView& view);
  void bind_view(const Projection& projection, glm::ivec2 origin, const Lighting& lighting,
                 const Cascades& cascades) const;
  int shadow_map_size(const RenderView& view, const Lighting& lighting) const;
  void upload(FunctionRef<void()> work);

  const Gl& gl_;
  float max_point_size_;
  int max_texture_size_ = gl_.integer(GL_MAX_TEXTURE_SIZE);
  Workers workers_;
  Uploader uploader_;
  MeshLibrary meshes_{gl_};
  SceneBuilder builder_{workers_};
  const Scene* scene_ = nullptr;
  std::optional<ObjectStore> store_;  // Made for the first scene that has an object.
  std::map<ListKey, ViewObjects> lists_;
  GlObject view_uniforms_ = GlObject::buffer(gl_);
  std::map<int, ShadowMaps> shadow_maps_;  // By map size. Views that need the same size share one.
  Cascades cascades_;
  ObjectPass objects_{gl_, meshes_};
  GuidePass guides_{gl_};
};

}  // namespace tw::detail
