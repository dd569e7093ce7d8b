#include "2d/figures/figure_store.hpp"

#include <algorithm>
#include <tuple>

namespace tw::detail {

void LayerStats::add(const Figure& figure) {
  if (figure.bounds.empty()) return;
  const std::int64_t work = figure.bounds.area() + cost::quad;
  add({.bounds = figure.bounds,
       .lowest_order = figure.order,
       .highest_order = figure.order,
       .lowest_moving_order = figure.still ? Orders{}.high : figure.order,
       .still_cost = figure.still ? work : 0,
       .moving_cost = figure.still ? 0 : work});
}

void LayerStats::add(const LayerStats& other) {
  bounds = enclosing(bounds, other.bounds);
  lowest_order = std::min(lowest_order, other.lowest_order);
  highest_order = std::max(highest_order, other.highest_order);
  lowest_moving_order = std::min(lowest_moving_order, other.lowest_moving_order);
  still_cost += other.still_cost;
  moving_cost += other.moving_cost;
}

bool FigureStore::update(const Frame& frame, const Projection2D& projection, const LayerMask& layers,
                         std::span<const AtlasGrid> atlases, const Listener* listener) {
  const bool rebuild_all = listener == nullptr || projection != projection_ || layers != layers_;
  const float alpha = std::fmin(std::fmax(frame.alpha, 0.0F), 1.0F);
  if (!rebuild_all && frame.snapshot == snapshot_ && alpha == alpha_) return false;
  snapshot_ = frame.snapshot;
  alpha_ = alpha;
  projection_ = projection;
  layers_ = layers;
  if (rebuild_all) listener = nullptr;

  static const Snapshot nothing;
  const FigureSource source{snapshot_ ? *snapshot_ : nothing, alpha, projection, layers, atlases, locator_};
  const std::span<const Batch> batches = source.snapshot.batches();
  stats_ = {};
  batches_.resize(std::max(batches_.size(), batches.size()));
  for (std::size_t index = 0; index < batches_.size(); ++index) {
    const bool drawn = index < batches.size() && has_figures(batches[index]);
    update_batch(source, drawn ? &batches[index] : nullptr, batches_[index], listener);
  }
  if (listener) match_moved_rows(*listener);
  return rebuild_all;
}

void FigureStore::update_batch(const FigureSource& source, const Batch* batch, std::vector<Chunk>& chunks,
                               const Listener* listener) {
  const std::size_t count = batch ? batch->chunk_count() : 0;
  chunks.resize(std::max(chunks.size(), count));  // Spare chunks are emptied, and keep their memory.
  for (std::size_t index = 0; index < chunks.size(); ++index) {
    Chunk& chunk = chunks[index];
    const bool present = batch != nullptr && index < count;
    if (present) {
      chunk.texts = batch->column<Text>(index).to;
      chunk.masks = batch->column<Mask>(index).to;
      chunk.stamp.add<Entity, Position, Rotation, Scale, Color, Parent, Layer, Mask, Text, Sprite, Circle, Rectangle>(
          *batch, index);
    }
    const bool ancestor_moved = present && batch->has<Parent>() &&
                                chunk.ancestors.changed(source.snapshot, *batch, index, source.alpha, source.locator);
    if (chunk.stamp.changed(source.alpha) || listener == nullptr || ancestor_moved) {
      rebuilt_.clear();
      if (present) make_figures(source, *batch, index, rebuilt_);
      if (listener) compare(chunk.figures, rebuilt_, *listener);
      chunk.figures.assign(rebuilt_.begin(), rebuilt_.end());
      chunk.stats = {};
      for (const Figure& figure : rebuilt_) chunk.stats.add(figure);
    }
    stats_.add(chunk.stats);
  }
}

void FigureStore::compare(std::span<const Figure> before, std::span<const Figure> after, const Listener& listener) {
  const Figure none;
  for (std::size_t row = 0; row < std::max(before.size(), after.size()); ++row) {
    const Figure& old = row < before.size() ? before[row] : none;
    const Figure& now = row < after.size() ? after[row] : none;
    if (old == now) continue;
    if (old.entity == now.entity) {
      listener(old, false);
      listener(now, true);
      continue;
    }
    if (old != none) moved_out_.push_back(old);
    if (now != none) moved_in_.push_back(now);
  }
}

// A despawn or a new component moves an entity to another row, which by itself changes no pixel.
void FigureStore::match_moved_rows(const Listener& listener) {
  std::ranges::sort(moved_out_, {}, &Figure::entity);
  for (const Figure& figure : moved_in_) {
    const auto old = std::ranges::lower_bound(moved_out_, figure.entity, {}, &Figure::entity);
    if (old != moved_out_.end() && *old == figure) {
      old->bounds = {};
    } else {
      listener(figure, true);
    }
  }
  for (const Figure& figure : moved_out_) {
    if (!figure.bounds.empty()) listener(figure, false);
  }
  moved_out_.clear();
  moved_in_.clear();
}

std::span<const Drawable> FigureStore::select(const Damage& damage, Orders orders) {
  selected_.clear();
  const auto select_in = [&](const Chunk& chunk) {
    for (std::size_t row = 0; row < chunk.figures.size(); ++row) {
      const Figure& figure = chunk.figures[row];
      if (!orders.contains(figure.order) || !damage.touches(figure.bounds)) continue;
      selected_.push_back({&figure, chunk.texts.empty() ? nullptr : &chunk.texts[row],
                           chunk.masks.empty() ? nullptr : &chunk.masks[row]});
    }
  };
  for (const std::vector<Chunk>& chunks : batches_) {
    for (const Chunk& chunk : chunks) {
      const LayerStats& stats = chunk.stats;
      if (stats.highest_order < orders.low || stats.lowest_order >= orders.high) continue;
      if (damage.touches(stats.bounds)) select_in(chunk);
    }
  }

  const auto rank = [](const Drawable& drawable) {
    const Figure& figure = *drawable.figure;
    return std::tuple(figure.order, figure.shape, figure.atlas, figure.entity.index);
  };
  if (!std::ranges::is_sorted(selected_, {}, rank)) std::ranges::sort(selected_, {}, rank);
  return selected_;
}

}  // namespace tw::detail
