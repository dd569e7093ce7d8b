#include "frame/warm_up.hpp"

#include <array>

#include <tickwork/runtime/snapshot_builder.hpp>

namespace tw::detail {

void warm_up_2d_shaders(Renderer& renderer, glm::ivec2 size) {
  renderer.target().begin(size, true);
  renderer.figures().warm_up({{0, 0}, size});
}

void warm_up_3d_shaders(Renderer& renderer, glm::ivec2 size) {
  const Rect rect{{0, 0}, {64, 64}};
  const RenderView view{.projection =
                            make_projection({.position = {0, 0, 200}, .lens = {.orthographic_height = 64}}, rect)};
  const Extras extras{.ring = Ring{.center = {0, 0, 0}, .radius = 9, .color = {}, .width = 2}};
  const std::array<Entity, 4> entities{{{0, 1}, {1, 1}, {2, 1}, {3, 1}}};
  const std::array<Position, 4> positions{{{0, 0, 150}, {0, 0, 100}, {0, 0, 50}, {0, 0, 0}}};
  const std::array<Scale, 4> scales{Scale(2), Scale(20, 30, 20), Scale(20), Scale(80)};  // Dot, mesh, sprite and quad.

  // Dots alone are drawn without the depth test, for which a driver compiles another variant of the shader.
  SnapshotBuilder builder;
  for (const std::size_t count : {std::size_t{1}, entities.size()}) {
    builder.add(std::span(entities).first(count), std::span(positions).first(count), std::span(scales).first(count),
                std::vector(count, Mesh::ball));
    const Frame frame{.snapshot = builder.finish({})};
    renderer.target().begin(size, false);
    renderer.renderer_3d().load_scene(frame);
    renderer.draw(view, extras);
    renderer.pick(frame, view, rect.middle());
  }
}

}  // namespace tw::detail
