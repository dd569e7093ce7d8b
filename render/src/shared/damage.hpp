// Damage tracking, also called dirty rectangles: which pixels must be redrawn. It makes no OpenGL calls.
//
//   damage.reset(picture);
//   damage.add(old_bounds);  // and so on, for each change
//   damage.merge();
//   damage.for_each_part(bounds, draw);
#pragma once

#include <span>
#include <vector>

#include "shared/rect.hpp"

namespace tw::detail {

/// What drawing costs, in units of one pixel of a sprite. `tickwork-draw-bench` measures these, as `cost_model`.
namespace cost {
inline constexpr std::int64_t quad = 100;         ///< Setting up one rectangle, whatever its size.
inline constexpr std::int64_t region = 3 * quad;  ///< A quad for its background, and two for objects that it cuts.
inline constexpr double copied_pixel = 0.75;      ///< Copying from the cache of still layers.
inline constexpr double filled_pixel = 0.25;      ///< Filling with the background colour.
inline constexpr double cleared_pixel = 0.1;      ///< Filling a whole view at once.
inline constexpr double presented_pixel = 0.5;    ///< Copying the retained picture to the window.
}  // namespace cost

/// Collects dirty rectangles, and merges them into regions that cover them all and never overlap. The picture is
/// divided into cells, each of which keeps the bounds of the damage inside it, so the work is linear in the number of
/// rectangles.
class Damage {
 public:
  /// Clears the damage. Rectangles outside `picture` will be ignored. With `all_or_none`, any other rectangle damages
  /// the whole picture, which takes no time to compute.
  void reset(Rect picture, bool all_or_none = false);

  void add(Rect rect);

  /// Makes the whole picture the one region, until the next `reset`.
  void add_all();

  /// Joins neighbours wherever one larger region costs less than two. More may be added, and merged, afterwards.
  void merge();

  bool empty() const { return !whole_ && touched_.empty(); }
  bool whole() const { return whole_; }

  /// The regions and their total area, as of the last `merge` or `add_all`.
  std::span<const Rect> regions() const { return regions_; }
  std::int64_t area() const;

  /// Calls `visit` with each part of `rect` that lies in a region.
  template <class Visit>
  void for_each_part(Rect rect, Visit visit) const {
    rect = overlap(rect, whole_ ? picture_ : touched_);
    if (rect.empty()) return;
    if (whole_) {
      visit(rect);
      return;
    }
    for_each_cell(cells_of(rect), [&](glm::ivec2 at, std::size_t cell) {
      if (owners_[cell] == no_owner) return;
      const Rect part = overlap(rect, regions_[owners_[cell]]);
      if (!part.empty() && cell_of(part.corner) == at) visit(part);  // A region has many cells, and counts once.
    });
  }

  bool touches(Rect rect) const {
    bool any = false;
    for_each_part(rect, [&](Rect) { any = true; });
    return any;
  }

 private:
  static constexpr int cell_size = 32;
  static constexpr std::uint32_t no_owner = UINT32_MAX;

  /// A region while it grows.
  struct Patch {
    Rect cells;
    Rect pixels;
  };

  glm::ivec2 cell_of(glm::ivec2 pixel) const { return (pixel - picture_.corner) / cell_size; }
  Rect cells_of(Rect rect) const { return Rect::between(cell_of(rect.corner), cell_of(rect.end() - 1) + 1); }

  template <class Visit>
  void for_each_cell(Rect cells, Visit visit) const {
    for (int y = cells.corner.y; y < cells.end().y; ++y) {
      for (int x = cells.corner.x; x < cells.end().x; ++x) {
        visit(glm::ivec2(x, y), static_cast<std::size_t>(y) * grid_.size.x + x);
      }
    }
  }

  bool absorb(Patch& patch, Rect cells) const;

  Rect picture_;
  Rect grid_;     // In cells.
  Rect touched_;  // The bounds of all that was added.
  bool whole_ = false;
  bool all_or_none_ = false;
  std::vector<Rect> dirty_bounds_;     // By cell.
  std::vector<std::uint32_t> owners_;  // By cell: the region that has claimed it.
  std::vector<Rect> regions_;
};

}  // namespace tw::detail
