#include "stress/display.hpp"

#include <fmt/core.h>

#include "scenes/collide.hpp"
#include "scenes/flock.hpp"

namespace stress {
namespace {

/// A click marks an object and chases it in an inset. A click on nothing lets it go.
void add_inset(tw::Viewer& viewer, float object_radius) {
  viewer.on_pick([object_radius, inset = tw::ViewId::main](tw::Stage& stage, const tw::PickEvent& pick) mutable {
    if (pick.button != tw::MouseButton::left) return;
    stage.close_view(inset);
    stage.mark(pick.entity);
    if (!pick.entity) return;
    inset = stage.open_view({.eye = tw::Chase{pick.entity, glm::vec3(0, 4, 10) * object_radius},
                             .viewport = tw::Viewport::inset({200, 200}),
                             .border = {255, 255, 255}});
  });
  viewer.add_key_help("Click", "Mark an object and chase it");
}

void add_scene_panel(tw::Viewer& viewer, std::uint32_t first_objects) {
  const int most = static_cast<int>(std::max(first_objects, 1'000'000U));
  viewer.add_panel("Scene", [most](tw::Stage& stage, tw::Panel& panel) {
    const tw::Snapshot& snapshot = *stage.frame().snapshot;
    int objects = static_cast<int>(snapshot.resource<scenes::Population>()->objects);
    if (panel.slider("objects", objects, 1, most, true))
      stage.post(scenes::Population{static_cast<std::uint32_t>(objects)});
  });
}

void draw_box(tw::Stage& stage, float half_side) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const glm::vec2 signs : {glm::vec2(-1, -1), {-1, 1}, {1, -1}, {1, 1}}) {
      glm::vec3 from(-half_side);
      from[(axis + 1) % 3] *= signs.x;
      from[(axis + 2) % 3] *= signs.y;
      glm::vec3 to = from;
      to[axis] = half_side;
      stage.draw_line(from, to, {90, 100, 130});
    }
  }
}

}  // namespace

std::unique_ptr<tw::Viewer> make_viewer(const Options& options) {
  if (options.display == Display::none) return nullptr;
  const bool offscreen = options.display == Display::offscreen;
  auto viewer =
      std::make_unique<tw::Viewer>(tw::ViewerOptions{.title = fmt::format("Tickwork: {}", options.scene->name),
                                                     .size = options.size,
                                                     .offscreen = offscreen,
                                                     .vsync = options.vsync,
                                                     .samples = options.samples,
                                                     .overlay = options.hud.value_or(!offscreen)});
  add_inset(*viewer, options.scene->object_radius);
  add_scene_panel(*viewer, options.objects);
  if (options.scene == &scenes::flock) viewer->add_key_help("W A S D", "Steer the predator");
  if (options.scene == &scenes::collide && options.objects > 1) {
    viewer->on_frame(
        [half_side = scenes::box_half_side(options.objects)](tw::Stage& stage) { draw_box(stage, half_side); });
  }
  return viewer;
}

void frame_only_object(tw::Viewer& viewer, tw::Simulation& sim, const scenes::Scene& scene) {
  sim.each([&](tw::Entity entity, tw::With<tw::Position>, tw::Without<scenes::Predator>) {
    viewer.stage().main_view().eye = tw::Chase{entity, glm::vec3(1.4F, 1.2F, 2.2F) * scene.object_radius};
  });
}

}  // namespace stress
