#include "shared/damage.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

std::int64_t cost_as_region(Rect rect) { return rect.empty() ? 0 : rect.area() + cost::region; }

}  // namespace

void Damage::reset(Rect picture, bool all_or_none) {
  if (picture != picture_) {
    picture_ = picture;
    grid_ = cells_of(picture);
    dirty_bounds_.assign(grid_.area(), {});
    owners_.assign(grid_.area(), no_owner);
  } else if (!touched_.empty()) {
    for_each_cell(cells_of(touched_), [&](glm::ivec2, std::size_t cell) {
      dirty_bounds_[cell] = {};
      owners_[cell] = no_owner;
    });
  }
  touched_ = {};
  whole_ = false;
  all_or_none_ = all_or_none;
  regions_.clear();
}

void Damage::add(Rect rect) {
  if (whole_) return;
  rect = overlap(rect, picture_);
  if (rect.empty()) return;
  if (all_or_none_) {
    add_all();
    return;
  }
  touched_ = enclosing(touched_, rect);
  for_each_cell(cells_of(rect), [&](glm::ivec2 at, std::size_t cell) {
    dirty_bounds_[cell] =
        enclosing(dirty_bounds_[cell], overlap(rect, {picture_.corner + at * cell_size, glm::ivec2(cell_size)}));
  });
}

void Damage::add_all() {
  whole_ = true;
  regions_.assign(1, picture_);
}

// Grows the patch by an adjacent strip of cells, if no region owns them and that costs less than drawing them apart.
bool Damage::absorb(Patch& patch, Rect cells) const {
  if (overlap(cells, grid_) != cells) return false;
  bool free = true;
  Rect dirty;
  std::int64_t cell_by_cell = 0;
  for_each_cell(cells, [&](glm::ivec2, std::size_t cell) {
    free = free && owners_[cell] == no_owner;
    dirty = enclosing(dirty, dirty_bounds_[cell]);
    cell_by_cell += cost_as_region(dirty_bounds_[cell]);
  });
  const Rect joined = enclosing(patch.pixels, dirty);
  const std::int64_t apart = cost_as_region(patch.pixels) + std::min(cost_as_region(dirty), cell_by_cell);
  if (!free || dirty.empty() || cost_as_region(joined) > apart) return false;
  patch = {enclosing(patch.cells, cells), joined};
  return true;
}

void Damage::merge() {
  if (whole_ || touched_.empty()) return;
  const Rect touched = cells_of(touched_);
  regions_.clear();
  for_each_cell(touched, [&](glm::ivec2, std::size_t cell) { owners_[cell] = no_owner; });
  for_each_cell(touched, [&](glm::ivec2 at, std::size_t first) {
    if (dirty_bounds_[first].empty() || owners_[first] != no_owner) return;
    Patch patch{{at, {1, 1}}, dirty_bounds_[first]};
    for (bool grew = true; grew;) {
      const bool right = absorb(patch, {{patch.cells.end().x, at.y}, {1, patch.cells.size.y}});
      grew = absorb(patch, {{at.x, patch.cells.end().y}, {patch.cells.size.x, 1}}) || right;
    }
    const auto owner = static_cast<std::uint32_t>(regions_.size());
    for_each_cell(patch.cells, [&](glm::ivec2, std::size_t cell) { owners_[cell] = owner; });
    regions_.push_back(patch.pixels);
  });
}

std::int64_t Damage::area() const {
  std::int64_t pixels = 0;
  for (const Rect region : regions_) pixels += region.area();
  return pixels;
}

}  // namespace tw::detail
