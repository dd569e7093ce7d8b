// All the drawing of a frame, with no knowledge of windows, input or threads:
//
//   renderer.begin_frame(budget);
//   const Scene scene = renderer.load(frame);
//   renderer.begin_picture(size, kept, shots);
//   for (const Shot& shot : shots) renderer.draw(scene, shot, extras);
//   renderer.canvas().resolve();
//   gl.finish();
#pragma once

#include "draw/guide_pass.hpp"
#include "draw/object_pass.hpp"
#include "draw/object_store.hpp"
#include "draw/pick_buffer.hpp"
#include "gl/canvas.hpp"

namespace tw::detail {

/// One view, as one frame has it.
struct Shot {
  ViewId id{};
  Optics optics;
  Color background;
  Color border;
  int border_width = 0;  ///< In pixels.
};

/// What all the shots of a frame show besides its objects.
struct Extras {
  Lighting lighting;
  std::span<const LineEnd> lines;
  std::optional<Ring> ring;
};

/// For the thread on which its context is current, which it must be when this is destroyed too.
class Renderer {
 public:
  Renderer(const Gl& gl, int samples);

  /// The most pixels that a picture may have along one side.
  static int max_size(const Gl& gl);

  Canvas& canvas() { return canvas_; }
  MeshLibrary& meshes() { return meshes_; }
  const ObjectStore& objects() const { return objects_; }

  /// Starts a frame by uploading about `upload_budget` bytes of waiting models. GL must have finished the one before.
  void begin_frame(std::size_t upload_budget);

  /// The objects of `frame`, ready to draw. The scene is good until the next call.
  Scene load(const Frame& frame);

  /// Readies the canvas, and blacks out what `shots` will not cover.
  void begin_picture(glm::ivec2 size, bool kept, std::span<const Shot> shots);

  /// Draws `shot` on the canvas and returns how many objects it showed. The viewport is left on the shot.
  std::size_t draw(const Scene& scene, const Shot& shot, const Extras& extras);

  /// Starts to find the object that `optics` shows at `pixel`. `slot` is below `PickBuffer::capacity`.
  void begin_pick(std::size_t slot, const Scene& scene, const Optics& optics, glm::ivec2 pixel);

  /// What was found, once GL has finished the frame.
  Entity picked(std::size_t slot) const;

 private:
  void aim(const Scene& scene, const Optics& optics, glm::ivec2 origin, const Lighting& lighting) const;

  const Gl& gl_;
  Canvas canvas_;
  ObjectStore objects_{gl_};
  GlObject view_uniforms_ = GlObject::buffer(gl_);
  MeshLibrary meshes_{gl_};
  Culler culler_;
  ObjectPass color_pass_{gl_, ObjectPass::Output::colors};
  ObjectPass number_pass_{gl_, ObjectPass::Output::numbers};
  GuidePass guide_pass_{gl_};
  PickBuffer pick_buffer_{gl_};
};

}  // namespace tw::detail
