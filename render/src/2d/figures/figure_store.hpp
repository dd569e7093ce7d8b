#pragma once

#include <limits>

#include <tickwork/runtime/presenter.hpp>

#include "2d/figures/figure.hpp"
#include "shared/ancestor_watch.hpp"
#include "shared/damage.hpp"

namespace tw::detail {

/// The layers from `low` up to, but not including, `high`. The default is all of them.
struct Orders {
  std::int64_t low = std::numeric_limits<std::int64_t>::min();
  std::int64_t high = std::numeric_limits<std::int64_t>::max();

  bool contains(std::int64_t order) const { return order >= low && order < high; }
};

/// A figure to draw, with the components that are too large to be part of it.
struct Drawable {
  const Figure* figure;
  const Text* text = nullptr;
  const Mask* mask = nullptr;
};

/// The bounds, layer orders and drawing costs of a set of figures.
struct LayerStats {
  Rect bounds;
  std::int64_t lowest_order = Orders{}.high;
  std::int64_t highest_order = Orders{}.low;
  std::int64_t lowest_moving_order = Orders{}.high;  ///< Among figures that are not `still`.
  std::int64_t still_cost = 0;                       ///< The drawing cost, in the units of `cost`.
  std::int64_t moving_cost = 0;

  void add(const Figure& figure);
  void add(const LayerStats& other);
};

/// The figures that one view shows, kept from frame to frame. Only chunks whose columns changed are rebuilt, and
/// comparing their old and new figures gives the damage. It makes no OpenGL calls.
class FigureStore {
 public:
  /// Called for each figure that was removed from the picture or `added` to it. A changed figure is reported as both.
  using Listener = FunctionRef<void(const Figure& figure, bool added)>;

  /// Updates the figures to `frame`, which may be any frame at all, and reports each difference to `listener`. If there
  /// is no listener, or `projection` or `layers` has changed, it rebuilds all the figures and returns true. The atlases
  /// must not change between calls.
  bool update(const Frame& frame, const Projection2D& projection, const LayerMask& layers,
              std::span<const AtlasGrid> atlases, const Listener* listener = nullptr);

  const LayerStats& stats() const { return stats_; }

  /// Returns the figures of `orders` that touch `damage`, from the bottom up. They are valid until the next `select` or
  /// `update`.
  std::span<const Drawable> select(const Damage& damage, Orders orders);

 private:
  struct Chunk {
    VersionStamp stamp;
    AncestorWatch ancestors;
    std::vector<Figure> figures;  // By row.
    LayerStats stats;
    std::span<const Text> texts;
    std::span<const Mask> masks;
  };

  void update_batch(const FigureSource& source, const Batch* batch, std::vector<Chunk>& chunks,
                    const Listener* listener);
  void compare(std::span<const Figure> before, std::span<const Figure> after, const Listener& listener);
  void match_moved_rows(const Listener& listener);

  SnapshotRef snapshot_;  // Keeps the chunks' texts and masks alive.
  float alpha_ = 0;
  Projection2D projection_;
  LayerMask layers_;
  std::vector<std::vector<Chunk>> batches_;
  LayerStats stats_;
  Locator locator_;

  std::vector<Figure> rebuilt_;
  std::vector<Figure> moved_out_;  // Old figures whose rows now hold another entity. The next list has the new ones.
  std::vector<Figure> moved_in_;
  std::vector<Drawable> selected_;
};

}  // namespace tw::detail
