#include "2d/figures/figure_list.hpp"

namespace tw::detail {

// The old and new lists are aligned at both ends, so that a number which gains a digit does not damage all that follows
// it.
void FigureList::replace(std::span<const Figure> figures, Damage& damage) {
  unchanged_cost_ = 0;
  const auto is_unchanged = [this](const Figure& old, const Figure& now) {
    if (old != now) return false;
    unchanged_cost_ += now.bounds.area() + cost::quad;
    return true;
  };
  std::size_t before = damage.whole() ? 0 : figures_.size();
  std::size_t after = damage.whole() ? 0 : figures.size();
  for (; before > 0 && after > 0 && is_unchanged(figures_[before - 1], figures[after - 1]); --before) --after;
  for (std::size_t i = 0; i < std::max(before, after); ++i) {
    if (i < before && i < after && is_unchanged(figures_[i], figures[i])) continue;
    if (i < before) damage.add(figures_[i].bounds);
    if (i < after) damage.add(figures[i].bounds);
  }
  figures_.assign(figures.begin(), figures.end());
}

}  // namespace tw::detail
