// The functions of `Stage` that pick, and that convert between pixels and the world.
#include "viewer/view_setup.hpp"

namespace tw {
namespace {

/// Returns nothing for a point that cannot be in any picture, such as NaN.
std::optional<glm::ivec2> pixel_under(glm::vec2 point) {
  if (!(std::abs(point.x) + std::abs(point.y) < 1e9F)) return std::nullopt;
  return glm::floor(point);
}

}  // namespace

std::optional<ViewId> Stage::view_at(glm::vec2 pixel) {
  const std::optional<glm::ivec2> at = pixel_under(pixel);
  std::optional<ViewId> top;
  for (const detail::OpenView& open : state_->views) {
    const bool there = at && detail::viewport_rect(open.view.viewport, size(), content_scale()).contains(*at);
    if (there && (!top || open.view.background.a > 0)) top = open.id;
  }
  return top;
}

std::optional<Ray> Stage::ray(glm::vec2 pixel, ViewId id) {
  const std::optional<detail::RenderView> view = detail::preview_view(*state_, id);
  return view ? std::optional(view->ray(pixel)) : std::nullopt;
}

std::optional<glm::vec2> Stage::to_pixel(glm::vec3 place, ViewId id) {
  const std::optional<detail::RenderView> view = detail::preview_view(*state_, id);
  return view ? std::optional<glm::vec2>(view->to_pixel(place)) : std::nullopt;
}

std::vector<Entity> Stage::entities_in(glm::vec2 corner, glm::vec2 opposite, ViewId id) {
  const std::optional<detail::RenderView> view = detail::preview_view(*state_, id);
  if (!view || !frame().snapshot) return {};
  const glm::dvec2 low = glm::max(glm::min(corner, opposite), glm::vec2(view->projection.rect.corner));
  const glm::dvec2 high = glm::min(glm::max(corner, opposite), glm::vec2(view->projection.rect.end()));
  const auto is_inside = [&](Place place) {
    const Layer layer = detail::layer_at(place);
    if (!view->layers.contains(layer.order)) return false;
    const auto at = view->to_pixel(locator().pose(*frame().snapshot, place, frame().alpha).position, layer);
    return at && at->x >= low.x && at->y >= low.y && at->x <= high.x && at->y <= high.y;
  };

  std::vector<Entity> found;
  for (const Batch& batch : frame().snapshot->batches()) {
    if (!(view->projection_2d ? detail::has_figures(batch) : detail::has_3d_objects(batch))) continue;
    for (std::size_t index = 0; index < batch.size(); ++index) {
      const Place place = detail::place_in(batch, index);
      if (is_inside(place)) found.push_back(batch.column<Entity>(place.chunk).to[place.row]);
    }
  }
  return found;
}

std::optional<Hit> Stage::pick(glm::vec2 pixel) {
  const std::optional<glm::ivec2> at = pixel_under(pixel);
  return at ? state_->pick(*at) : std::nullopt;
}

}  // namespace tw
