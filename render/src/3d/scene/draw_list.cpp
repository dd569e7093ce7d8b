#include "3d/scene/draw_list.hpp"

#include <bit>
#include <numeric>

namespace tw::detail {
namespace {

/// A sort key that falls as `depth` grows. The bits of a positive float sort in the same order as its value.
std::uint32_t nearness_of(float depth) { return ~std::bit_cast<std::uint32_t>(depth > 0 ? depth : 0.0F); }

/// Returns whether it made a new range, rather than lengthen the last.
bool append_range(EntryRanges& ranges, std::uint32_t first, std::uint32_t count, bool may_join) {
  if (may_join && !ranges.firsts.empty() && std::cmp_equal(ranges.firsts.back() + ranges.counts.back(), first)) {
    ranges.counts.back() += static_cast<std::int32_t>(count);
    return false;
  }
  ranges.firsts.push_back(static_cast<std::int32_t>(first));
  ranges.counts.push_back(static_cast<std::int32_t>(count));
  return true;
}

void clear(DrawList& list) {
  for (std::vector<Draw>* draws : {&list.meshes, &list.balls, &list.dots, &list.transparent}) draws->clear();
  for (EntryRanges* ranges : {&list.mesh_ranges, &list.dot_ranges}) {
    ranges->firsts.clear();
    ranges->counts.clear();
  }
  list.sorted.clear();
  list.mesh_instances = 0;
  list.objects = 0;
}

}  // namespace

const DrawList& Culler::cull(const Scene& scene, const CullView& view, Workers& workers) {
  const bool same_view = std::exchange(view_, view) == view;
  const bool same_count = chunks_.size() == scene.chunks.size();
  chunks_.resize(scene.chunks.size());
  stale_.clear();
  for (std::uint32_t i = 0; i < chunks_.size(); ++i) {
    const std::uint64_t version = scene.chunks[i].version;
    if (std::exchange(chunks_[i].version, version) != version || !same_view) stale_.push_back(i);
  }
  if (stale_.empty() && same_count) return list_;

  const ChunkCuller culler(scene, view);
  workers.for_each(stale_.size(), [&](std::size_t i) {
    Chunk& chunk = chunks_[stale_[i]];
    chunk.entries_changed = culler.cull(scene.chunks[stale_[i]], chunk.draws);
  });
  gather();
  return list_;
}

void Culler::for_each_change(FunctionRef<void(std::size_t, std::span<const std::uint32_t>)> visit) const {
  for (const std::uint32_t index : stale_) {
    const ChunkDraws& draws = chunks_[index].draws;
    if (chunks_[index].entries_changed)
      visit(index * Batch::rows_per_chunk, std::span(draws.entries).first(draws.unsorted));
  }
}

void Culler::gather() {
  clear(list_);
  groups_.clear();
  for (std::uint32_t chunk = 0; chunk < chunks_.size(); ++chunk) {
    list_.objects += chunks_[chunk].draws.objects;
    for (const ChunkDraws::Group& group : chunks_[chunk].draws.groups) groups_.push_back({&group, chunk});
  }
  const auto drawn_before = [](const GroupRef& a, const GroupRef& b) {
    return std::tie(a.group->key, a.chunk) < std::tie(b.group->key, b.chunk);
  };
  if (!std::ranges::is_sorted(groups_, drawn_before)) std::ranges::sort(groups_, drawn_before);

  kinds_.clear();
  auto next = groups_.begin();
  for (; next != groups_.end() && !next->group->key.is_sorted(); ++next) add_unsorted(*next);

  // A sphere's antialiased edge is blended with what lies behind it, which must be drawn first. The depth test handles
  // occlusion, so a rough order is enough.
  while (next != groups_.end() && next->group->key.phase == DrawKey::Phase::balls) {
    for (const DrawKey& key = next->group->key; next != groups_.end() && next->group->key == key; ++next)
      add_sortables(*next);
    sort_far_to_near(15);
    list_sortables(list_.balls);
  }

  list_.first_transparent = static_cast<std::uint32_t>(list_.sorted.size());
  for (; next != groups_.end(); ++next) add_sortables(*next);
  sort_far_to_near(0);
  limit_changes_of_kind();
  list_sortables(list_.transparent);
}

void Culler::add_unsorted(const GroupRef& ref) {
  const auto& [key, first, count] = *ref.group;
  const ChunkDraws& chunk = chunks_[ref.chunk].draws;
  const auto start = static_cast<std::uint32_t>(ref.chunk * Batch::rows_per_chunk + first);
  const bool is_mesh = key.phase == DrawKey::Phase::meshes;
  std::vector<Draw>& draws = is_mesh ? list_.meshes : list_.dots;
  const bool is_new = draws.empty() || draws.back().key != key || draws.back().listed == chunk.all_dots;
  if (is_mesh) {
    if (is_new) draws.push_back({key, object_of(chunk.entries[first]), list_.mesh_instances});
    append_range(list_.mesh_ranges, start, count, true);
    draws.back().count += count;
    list_.mesh_instances += count;
  } else {
    if (is_new)
      draws.push_back({key, 0, static_cast<std::uint32_t>(list_.dot_ranges.firsts.size()), 0, !chunk.all_dots});
    if (append_range(list_.dot_ranges, start, count, !is_new)) ++draws.back().count;
  }
}

void Culler::add_sortables(const GroupRef& ref) {
  const auto& [key, first, count] = *ref.group;
  const ChunkDraws& chunk = chunks_[ref.chunk].draws;
  if (kinds_.empty() || kinds_.back() != key) kinds_.push_back(key);
  const auto kind = static_cast<std::uint32_t>(kinds_.size() - 1);
  for (std::size_t i = first; i < first + count; ++i)
    sortables_.push_back({chunk.entries[i], nearness_of(chunk.depths[i - chunk.unsorted]), kind});
}

// A stable radix sort, by the bits from `first_bit` up. The top one is the sign, which never differs.
void Culler::sort_far_to_near(int first_bit) {
  if (sortables_.size() < 2) return;
  spare_.resize(sortables_.size());
  for (int shift = first_bit; shift < 31; shift += 8) {
    const auto digit = [shift](const Sortable& item) { return (item.nearness >> shift) & 0xFF; };
    std::array<std::uint32_t, 256> starts{};
    for (const Sortable& item : sortables_) ++starts[digit(item)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Sortable& item : sortables_) spare_[starts[digit(item)]++] = item;
    sortables_.swap(spare_);
  }
}

// Each change of kind takes a draw call. Where there would be very many, the view is cut into thin slabs, and within a
// slab each kind is drawn together.
void Culler::limit_changes_of_kind() {
  constexpr std::size_t max_changes = 1024;
  constexpr std::size_t slabs = 256;
  std::size_t changes = 0;
  for (std::size_t i = 1; i < sortables_.size(); ++i) changes += sortables_[i].kind != sortables_[i - 1].kind ? 1 : 0;
  if (changes <= max_changes) return;
  const auto slab_start = [this](std::size_t slab) {
    return sortables_.begin() + static_cast<std::ptrdiff_t>(sortables_.size() * slab / slabs);
  };
  for (std::size_t slab = 0; slab < slabs; ++slab) {
    std::ranges::sort(slab_start(slab), slab_start(slab + 1), {},
                      [](const Sortable& item) { return std::tuple(item.kind, item.nearness, item.entry); });
  }
}

void Culler::list_sortables(std::vector<Draw>& draws) {
  std::optional<std::uint32_t> kind;
  for (const Sortable& item : sortables_) {
    if (std::exchange(kind, item.kind) != item.kind)
      draws.push_back({kinds_[item.kind], object_of(item.entry), static_cast<std::uint32_t>(list_.sorted.size())});
    ++draws.back().count;
    list_.sorted.push_back(item.entry);
  }
  sortables_.clear();
}

}  // namespace tw::detail
