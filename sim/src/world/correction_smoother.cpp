#include "world/correction_smoother.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <glm/gtc/quaternion.hpp>

#include <tickwork/runtime/profiler.hpp>

namespace tw::detail {
namespace {

template <class T>
bool have_equal_bytes(std::span<const T> a, std::span<const T> b) {
  return a.size() == b.size() && (a.data() == b.data() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
}

/// Where to show an object that moves from `from` to `to`, and was last `shown` somewhere else. The fraction `kept` of
/// its error remains. Returns nothing if the error is too small to see, so that rounding cannot keep it alive.
std::optional<Position> eased(const Position& shown, const Position& from, const Position& to, float kept) {
  const glm::vec3 error = shown - from;
  const float size = glm::dot(error, error);
  if (!std::isfinite(size) || size <= 1e-11F * glm::dot(glm::vec3(from), glm::vec3(from)) + 1e-12F) return std::nullopt;
  return to + error * kept;
}

std::optional<Rotation> eased(const Rotation& shown, const Rotation& from, const Rotation& to, float kept) {
  const glm::quat error = shown * glm::conjugate(from);
  const float size = error.x * error.x + error.y * error.y + error.z * error.z;
  if (!std::isfinite(size) || size <= 1e-8F) return std::nullopt;
  return blend({}, {.rotation = glm::normalize(error)}, kept).rotation * to;
}

Entity parent_at(const Column<Parent>& parents, std::size_t row) { return parents ? parents.to[row].entity : Entity{}; }

/// The columns of a chunk that easing a T needs. All are empty if there is no such chunk.
template <class T>
struct EasedColumns {
  EasedColumns() = default;
  EasedColumns(const Batch& batch, std::size_t chunk)
      : ids(batch.column<Entity>(chunk).to), values(batch.column<T>(chunk)), parents(batch.column<Parent>(chunk)) {}

  /// The value in a row, or null if the chunk lacks T or the row's parent is not `parent`.
  const T* value_under(Entity parent, std::size_t row) const {
    return values && parent_at(parents, row) == parent ? &values.to[row] : nullptr;
  }

  std::span<const Entity> ids;
  Column<T> values;
  Column<Parent> parents;
};

}  // namespace

void CorrectionSmoother::set_duration(Duration duration) {
  duration_ = duration;
  forget();
}

void CorrectionSmoother::note_tick(std::int64_t tick, std::span<const Entity> snapped) {
  if (duration_ <= Duration{}) return;
  for (const Entity entity : snapped) {
    if (entity.index >= snapped_in_.size()) snapped_in_.resize(std::size_t{entity.index} + 1);
    snapped_in_[entity.index] = std::max(snapped_in_[entity.index], tick);
  }
}

void CorrectionSmoother::apply(const SnapshotRef& snapshot, SnapshotData& data) {
  if (duration_ <= Duration{}) return;
  if (!latest_ || latest_->tick() != snapshot->tick()) {
    before_ = latest_ && latest_->tick() + 1 == snapshot->tick() ? latest_ : SnapshotRef();
    changed_from_ = snapshot->tick();
  }
  latest_ = snapshot;
  if (corrected_from_ != no_tick) easing_until_ = snapshot->time() + 2 * duration_;
  changed_from_ = std::min(changed_from_, std::exchange(corrected_from_, no_tick));
  if (snapshot->time() >= easing_until_) before_ = {};
  if (!before_) return;

  TICKWORK_ZONE("ease corrections");
  const auto kept = static_cast<float>(std::exp(-3 * to_seconds(snapshot->length()) / to_seconds(duration_)));
  for (std::size_t index = 0; index < snapshot->batches().size(); ++index) {
    for (std::size_t chunk = 0; chunk < snapshot->batches()[index].chunk_count(); ++chunk) {
      ease_chunk<Position>(*snapshot, data, index, chunk, kept);
      ease_chunk<Rotation>(*snapshot, data, index, chunk, kept);
    }
  }
}

template <class T>
void CorrectionSmoother::ease_chunk(const Snapshot& snapshot, SnapshotData& data, std::size_t index, std::size_t chunk,
                                    float kept) {
  const EasedColumns<T> now(snapshot.batches()[index], chunk);
  if (!now.values) return;
  // Most objects are in the row that they had, and most chunks have no error at all.
  const std::span old_batches = before_->batches();
  const bool was_there = index < old_batches.size() && chunk < old_batches[index].chunk_count();
  const auto old = was_there ? EasedColumns<T>(old_batches[index], chunk) : EasedColumns<T>();
  if (have_equal_bytes(now.ids, old.ids) && have_equal_bytes(now.values.from, old.values.to)) return;

  const auto as_shown = [&](std::size_t row) -> const T* {
    const Entity entity = now.ids[row];
    if (entity.index < snapped_in_.size() && snapped_in_[entity.index] >= changed_from_) return nullptr;
    const Entity parent = parent_at(now.parents, row);
    if (row < old.ids.size() && old.ids[row] == entity) return old.value_under(parent, row);
    const std::optional<Place> place = locator_.find(*before_, entity);
    return place ? EasedColumns<T>(*place->batch, place->chunk).value_under(parent, place->row) : nullptr;
  };

  const std::size_t rows = now.ids.size();
  Cell cell;
  for (std::size_t row = 0; row < rows; ++row) {
    const T* shown = as_shown(row);
    const std::optional<T> to = shown ? eased(*shown, now.values.from[row], now.values.to[row], kept) : std::nullopt;
    if (!to) continue;
    if (!cell.to) {
      const std::size_t room = std::bit_ceil(rows);  // So that the pool keeps blocks of few sizes.
      cell = {data.pool->take(type_id<T>, room, now.values.from.data(), rows),
              data.pool->take(type_id<T>, room, now.values.to.data(), rows)};
    }
    reinterpret_cast<T*>(cell.from->bytes)[row] = *shown;
    reinterpret_cast<T*>(cell.to->bytes)[row] = *to;
  }
  if (!cell.to) return;

  BatchData& batch = data.edit_batch(index);
  const auto column = static_cast<std::size_t>(std::ranges::find(batch.types, type_id<T>) - batch.types.begin());
  batch.cells[chunk * batch.types.size() + column] = std::move(cell);
  batch.stamp = 0;  // It no longer holds what the publisher put there.
}

}  // namespace tw::detail
