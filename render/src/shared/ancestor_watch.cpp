#include "shared/ancestor_watch.hpp"

#include <algorithm>

#include <tickwork/runtime/detail/compiler.hpp>

namespace tw::detail {

bool AncestorWatch::Ancestor::operator==(const Ancestor& other) const {
  return entity == other.entity && parent == other.parent && local.position == other.local.position &&
         local.rotation == other.local.rotation && local.scale == other.local.scale;
}

// The tests run from the cheapest to the most expensive.
bool AncestorWatch::changed(const Snapshot& snapshot, const Batch& batch, std::size_t chunk, float alpha,
                            Locator& locator) {
  const Source source{snapshot, alpha, locator};
  parents_.add<Parent>(batch, chunk);
  const bool reparented = parents_.changed(alpha);
  if (is_still_moving(source)) {
    ancestors_.clear();
    return true;
  }
  if (!reparented && !ancestors_.empty() && all_found_ && !chunks_changed(source)) return false;

  std::swap(ancestors_, before_);
  collect_ancestors(source, batch.column<Parent>(chunk).to);
  chunks_changed(source);
  const auto [now, before] = std::ranges::mismatch(ancestors_, before_);
  if (now != ancestors_.end()) last_moved_ = *now;
  return reparented || now != ancestors_.end() || before != before_.end();
}

bool AncestorWatch::is_still_moving(const Source& source) {
  const std::optional<Ancestor> before = std::exchange(last_moved_, std::nullopt);
  const std::optional<Place> place = before ? source.locator.find(source.snapshot, before->entity) : std::nullopt;
  if (!place) return false;
  const Ancestor now{before->entity, parent_at(*place), local_pose(*place, source.alpha)};
  if (now != *before) last_moved_ = now;
  return last_moved_.has_value();
}

bool AncestorWatch::chunks_changed(const Source& source) {
  const std::span<const Batch> batches = source.snapshot.batches();
  for (const auto& [batch, chunk] : chunks_) {
    if (batch < batches.size() && chunk < batches[batch].chunk_count())
      chunk_stamp_.add<Entity, Parent, Position, Rotation, Scale>(batches[batch], chunk);
  }
  return chunk_stamp_.changed(source.alpha);
}

void AncestorWatch::collect_ancestors(const Source& source, std::span<const Parent> parents) {
  ancestors_.clear();
  chunks_.clear();
  all_found_ = true;
  struct VisitMarks {
    std::vector<std::uint64_t> visited_in;  // By entity index: the last walk that visited the entity.
    std::uint64_t walks = 0;
  };
  auto& [visited_in, walks] = per_thread<VisitMarks>();
  ++walks;
  for (const Parent& parent : parents) {
    for (Entity entity = parent.entity; entity;) {
      const std::optional<Place> place = source.locator.find(source.snapshot, entity);
      all_found_ = all_found_ && place;
      if (!place) break;
      if (entity.index >= visited_in.size()) visited_in.resize(std::size_t{entity.index} + 1);
      if (std::exchange(visited_in[entity.index], walks) == walks) break;
      const std::pair<std::size_t, std::size_t> home(place->batch - source.snapshot.batches().data(), place->chunk);
      if (chunks_.empty() || chunks_.back() != home) chunks_.push_back(home);
      entity = ancestors_.emplace_back(Ancestor{entity, parent_at(*place), local_pose(*place, source.alpha)}).parent;
    }
  }
  std::ranges::sort(chunks_);
  chunks_.erase(std::ranges::unique(chunks_).begin(), chunks_.end());
}

}  // namespace tw::detail
