#include "viewer/view_setup.hpp"

#include <glm/gtc/quaternion.hpp>

#include <tickwork/runtime/detail/interpolation.hpp>

#include "viewer/cameras.hpp"

namespace tw::detail {
namespace {

/// Returns a camera that frames all 2D objects, at no more than one pixel per unit, or nothing if there are none.
std::optional<Camera2D> frame_scene_2d(const Snapshot& snapshot, const LayerMask& layers, glm::vec2 pixels) {
  glm::vec2 low(INFINITY);
  glm::vec2 high(-INFINITY);
  for (const Batch& batch : snapshot.batches()) {
    for (std::size_t index = 0; has_figures(batch) && index < batch.size(); ++index) {
      const Place place = place_in(batch, index);
      const glm::vec3 position = batch.column<Position>(place.chunk).to[place.row];
      if (!is_finite(position) || !layers.contains(layer_at(place).order)) continue;
      low = glm::min(low, glm::vec2(position));
      high = glm::max(high, glm::vec2(position));
    }
  }
  if (low.x > high.x) return std::nullopt;
  return Camera2D{.center = (low + high) / 2.0F, .fit = glm::max(1.1F * (high - low), pixels)};
}

/// Resolves each kind of eye to a camera, for one view. The result is empty if the eye follows an entity that does not
/// exist.
class CameraResolver {
 public:
  /// With no `scene`, an `Overview` stays where it is.
  CameraResolver(StageState& stage, const Scene* scene, OpenView& open, Rect rect)
      : stage_(stage), scene_(scene), open_(open), rect_(rect) {}

  std::optional<Camera> operator()(const Camera& camera) const { return camera; }

  std::optional<Camera> operator()(Overview overview) const {
    if (rect_.empty() || !scene_) return open_.camera;
    // Before the first tick no system has put anything in its place, so the overview is not settled until then.
    const bool begun = stage_.frame.snapshot && stage_.frame.snapshot->tick() > 0;
    const std::tuple framing_inputs(scene_->version, rect_.size, overview.lens.field_of_view,
                                    overview.lens.orthographic_height);
    if (!begun && open_.framed_for == framing_inputs) return open_.camera;
    open_.framed_for = framing_inputs;
    const std::optional<Camera> camera =
        frame_scene(*scene_, open_.view.layers, overview.lens, rect_.half_size().x / rect_.half_size().y);
    if (camera && begun) open_.view.eye = *camera;
    if (const auto camera_2d =
            !camera && begun ? frame_scene_2d(*stage_.frame.snapshot, open_.view.layers, rect_.size) : std::nullopt)
      open_.view.eye = *camera_2d;
    return camera.value_or(open_.camera);
  }

  std::optional<Camera> operator()(Camera2D& camera) const {
    if (const std::optional<Place> place = find(camera.follow)) {
      camera.center = pose_at(*place, stage_.frame.alpha).position;
    } else if (camera.follow && open_.id != ViewId::main) {
      return std::nullopt;
    }
    return open_.camera;
  }

  std::optional<Camera> operator()(const Chase& chase) const {
    const std::optional<Place> place = find(chase.entity);
    if (!place) return std::nullopt;
    if (std::exchange(open_.chased, chase.entity) != chase.entity) open_.heading.reset();
    const Pose pose = pose_at(*place, stage_.frame.alpha);
    const glm::vec3 way = place->batch->has<Rotation>() ? pose.rotation * glm::vec3(0, 0, -1)
                                                        : pose_at(*place, 1).position - pose_at(*place, 0).position;
    if (const std::optional<float> goal = heading_of(way)) {
      open_.heading = damp_heading(open_.heading.value_or(*goal), *goal, stage_.frame_step, chase.lag);
    }
    return chase_camera(chase, pose.position, open_.heading.value_or(0));
  }

  std::optional<Camera> operator()(Through through) const {
    const std::optional<Place> place = find(through.entity);
    if (!place) return std::nullopt;
    const Column<Lens> lenses = place->batch->column<Lens>(place->chunk);
    const Lens lens = lenses ? blend_lens(lenses.from[place->row], lenses.to[place->row], stage_.frame.alpha) : Lens{};
    return camera_through(pose_at(*place, stage_.frame.alpha), lens);
  }

 private:
  std::optional<Place> find(Entity entity) const {
    return stage_.frame.snapshot ? stage_.locator.find(*stage_.frame.snapshot, entity) : std::nullopt;
  }

  Pose pose_at(Place place, float alpha) const { return stage_.locator.pose(*stage_.frame.snapshot, place, alpha); }

  StageState& stage_;
  const Scene* scene_;
  OpenView& open_;
  Rect rect_;
};

/// The bounding radius of the object at `place`, before it is scaled.
float shape_radius(Place place, const Scene& scene, std::span<const AtlasGrid> atlases) {
  if (const auto meshes = place.batch->column<Mesh>(place.chunk)) return scene.radius_of(meshes.to[place.row]);
  if (const auto boxes = place.batch->column<Box>(place.chunk)) return glm::length(boxes.to[place.row].size) / 2;
  if (const auto spheres = place.batch->column<Sphere>(place.chunk)) return std::abs(spheres.to[place.row].radius);
  const glm::vec2 half = half_extent(place, atlases);
  return place.batch->has<Circle>() ? half.x : glm::length(half);
}

RenderView render_view_of(const OpenView& open, Rect rect, float scale) {
  const View& asked = open.view;
  RenderView view{.id = open.id,
                  .projection = {rect},
                  .background = asked.background,
                  .border = asked.border,
                  .layers = asked.layers,
                  .shadows = asked.shadows};
  if (open.id == ViewId::main) view.background.a = 255;
  if (asked.border.a > 0) view.border_width = std::max(static_cast<int>(std::lround(scale)), 1);
  if (const auto* camera_2d = std::get_if<Camera2D>(&asked.eye)) {
    view.projection_2d = make_projection(*camera_2d, rect);
  } else {
    view.projection = make_projection(open.camera, rect, asked.near_plane);
  }
  return view;
}

/// Moves a view's camera to the stage's frame. Returns false if the view is to close.
bool follow_eye(StageState& stage, const Scene* scene, OpenView& open, Rect rect) {
  const std::optional<Camera> camera = std::visit(CameraResolver(stage, scene, open, rect), open.view.eye);
  if (!camera && open.id != ViewId::main) return false;
  if (!camera) open.view.eye = open.camera;
  if (camera && is_finite(camera->position + camera->target)) open.camera = *camera;
  if (!std::holds_alternative<Overview>(open.view.eye)) open.framed_for.reset();
  return true;
}

}  // namespace

void update_views(StageState& stage, const Scene& scene, std::vector<RenderView>& views) {
  views.clear();
  for (auto open = stage.views.begin(); open != stage.views.end();) {
    const Rect rect = viewport_rect(open->view.viewport, stage.shape.pixels, stage.shape.scale);
    if (!follow_eye(stage, &scene, *open, rect)) {
      open = stage.views.erase(open);
      continue;
    }
    if (!rect.empty()) views.push_back(render_view_of(*open, rect, stage.shape.scale));
    ++open;
  }
  stage.frame_step = {};  // The cameras have used up this frame's time step.
}

std::optional<RenderView> preview_view(StageState& stage, ViewId id) {
  const OpenView* open = stage.find(id);
  if (!open) return std::nullopt;
  OpenView copy = *open;
  const Rect rect = viewport_rect(copy.view.viewport, stage.shape.pixels, stage.shape.scale);
  if (rect.empty() || !follow_eye(stage, nullptr, copy, rect)) return std::nullopt;
  return render_view_of(copy, rect, stage.shape.scale);
}

std::optional<Ring> selection_ring(StageState& stage, const Scene& scene, std::span<const AtlasGrid> atlases) {
  constexpr Color inspector_color{255, 217, 90};
  const Entity entity = stage.inspected ? stage.inspected : stage.marked;
  if (!entity || !stage.frame.snapshot) return std::nullopt;
  const std::optional<Place> place = stage.locator.find(*stage.frame.snapshot, entity);
  if (!place) return std::nullopt;
  const Pose pose = stage.locator.pose(*stage.frame.snapshot, *place, stage.frame.alpha);
  if (glm::any(glm::isnan(glm::vec3(pose.position))))
    return std::nullopt;  // A ring at a NaN would differ from itself in each frame.
  return Ring{pose.position, shape_radius(*place, scene, atlases) * largest_of(pose.scale),
              stage.inspected ? inspector_color : stage.mark_color, 2 * stage.shape.scale, layer_at(*place)};
}

}  // namespace tw::detail
