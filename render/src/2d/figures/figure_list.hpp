#pragma once

#include "2d/figures/figure.hpp"
#include "shared/damage.hpp"

namespace tw::detail {

/// Figures that are rebuilt in every frame, in drawing order, and identified only by their index.
class FigureList {
 public:
  /// Stores the next frame's figures, and adds to `damage` where they differ from the last frame's.
  void replace(std::span<const Figure> figures, Damage& damage);

  std::span<const Figure> figures() const { return figures_; }

  /// What it costs to draw those that stayed the same, in the units of `cost`.
  std::int64_t unchanged_cost() const { return unchanged_cost_; }

 private:
  std::vector<Figure> figures_;
  std::int64_t unchanged_cost_ = 0;
};

}  // namespace tw::detail
