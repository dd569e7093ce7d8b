#pragma once

#include "2d/figures/figure.hpp"
#include "shared/damage.hpp"

namespace tw::detail {

/// Figures that are made anew for each frame, in the order of their drawing, and known only by their place in it.
class FigureList {
 public:
  /// Takes the next frame's, and adds to `damage` where they differ from the last's.
  void replace(std::span<const Figure> figures, Damage& damage);

  std::span<const Figure> figures() const { return figures_; }

  /// What it costs to draw those that stayed the same, in the units of `cost`.
  std::int64_t unchanged_cost() const { return unchanged_cost_; }

 private:
  std::vector<Figure> figures_;
  std::int64_t unchanged_cost_ = 0;
};

}  // namespace tw::detail
