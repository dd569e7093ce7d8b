#include "stress/display.hpp"

#include <glm/common.hpp>

#include "scenes/collide.hpp"
#include "scenes/crowd.hpp"
#include "scenes/flock.hpp"
#include "scenes/hunt.hpp"
#include "scenes/terrain_land.hpp"

namespace stress {
namespace {

/// A click marks an object and chases it in an inset. A click on nothing, or on scenery, lets it go.
void add_inset(tw::Viewer& viewer, const scenes::Scene& scene) {
  viewer.on_pick([&scene, inset = tw::ViewId::main](tw::Stage& stage, const tw::PickEvent& pick) mutable {
    if (pick.button != tw::MouseButton::left) return;
    const auto* layer = stage.get<tw::Layer>(pick.entity);
    const auto* mesh = stage.get<tw::Mesh>(pick.entity);
    const bool scenery = (layer && (layer->still || layer->parallax != 1)) || (mesh && *mesh == scenes::crowd_ground);
    const tw::Entity subject = scenery ? tw::Entity{} : pick.entity;
    stage.close_view(inset);
    stage.mark(subject);
    if (!subject) return;
    const tw::Chase chase{subject, glm::vec3(0, 4, 10) * scene.object_radius};
    inset = stage.open_view({.eye = scene.flat() ? tw::Eye(tw::Camera2D{.zoom = 2, .follow = subject}) : chase,
                             .viewport = tw::Viewport::inset({200, 200}),
                             .background = stage.main_view().background,
                             .border = {255, 255, 255}});
  });
  viewer.add_key_help("Click", "Mark an object and chase it");
}

void add_scene_panel(tw::Viewer& viewer, std::uint32_t first_objects) {
  const int most = static_cast<int>(std::max(first_objects, 1'000'000U));
  viewer.add_panel("Scene", [most](tw::Stage& stage, tw::Panel& panel) {
    int objects = static_cast<int>(stage.resource<scenes::Population>()->objects);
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

/// Starts on the whole of `field`, and pans with the keys as well as the mouse.
void add_2d_camera(tw::Viewer& viewer, glm::vec2 field) {
  viewer.stage().main_view().eye = tw::Camera2D{.center = field / 2.0F, .fit = field};
  viewer.on_frame([](tw::Stage& stage) {
    constexpr float units_a_second = 600;
    const auto push = [&](tw::Key key) { return stage.held(key) ? 1.0F : 0.0F; };
    const glm::vec2 way(push(tw::Key::d) - push(tw::Key::a), push(tw::Key::s) - push(tw::Key::w));
    auto& camera = std::get<tw::Camera2D>(stage.main_view().eye);
    camera.center += way * units_a_second * std::min(stage.frame().dt, 0.1F) / camera.zoom;
  });
  viewer.add_key_help("W A S D", "Pan");
}

void keep_over_the_island(tw::Stage& stage) {
  constexpr glm::vec2 field = scenes::terrain_field;
  auto& camera = std::get<tw::Camera2D>(stage.main_view().eye);
  camera.zoom = std::clamp(camera.zoom, 1.0F, 8.0F);
  const glm::vec2 slack = field / 2.0F * (1 - 1 / camera.zoom) - glm::vec2(scenes::Island::corner.x, 0);
  camera.center = glm::clamp(camera.center, field / 2.0F - slack, field / 2.0F + slack);
}

void dress_terrain(tw::Viewer& viewer) {
  for (scenes::art::Picture& picture : scenes::art::paint()) {
    viewer.add_atlas({picture.size.x, picture.size.y, std::move(picture.pixels)}, {picture.frame_size, picture.smooth});
  }
  viewer.stage().main_view().background = scenes::art::zenith;
  viewer.on_frame(keep_over_the_island);
}

}  // namespace

void show_scene(tw::Viewer& viewer, const Options& options) {
  if (options.scene->flat()) add_2d_camera(viewer, options.scene->field);
  if (options.scene == &scenes::terrain) dress_terrain(viewer);
  if (options.scene == &scenes::crowd) {
    const float distance = scenes::crowd_radius(options.objects) + 3;
    viewer.stage().main_view().eye =
        tw::Camera{.position = glm::vec3(0, 2, 2.4F) * distance, .lens = tw::Overview{}.lens};
  }
  add_inset(viewer, *options.scene);
  if (options.scene != &scenes::hunt) add_scene_panel(viewer, options.objects);
  if (options.scene == &scenes::flock) viewer.add_key_help("W A S D", "Steer the predator");
  if (options.scene == &scenes::collide && options.objects > 1) {
    viewer.on_frame(
        [half_side = scenes::box_half_side(options.objects)](tw::Stage& stage) { draw_box(stage, half_side); });
  }
}

void frame_only_object(tw::Viewer& viewer, tw::Simulation& sim, const scenes::Scene& scene) {
  sim.each([&](tw::Entity entity, const tw::Mesh& mesh, tw::Without<scenes::Predator>) {
    if (mesh == scenes::crowd_ground) return;
    viewer.stage().main_view().eye =
        tw::Chase{entity, glm::vec3(1.4F, 1.2F, 2.2F) * scene.object_radius, tw::Duration{}};
  });
}

}  // namespace stress
