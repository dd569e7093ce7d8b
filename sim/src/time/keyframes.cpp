#include "time/keyframes.hpp"

#include <cstdlib>
#include <limits>
#include <unordered_map>

#include <tickwork/runtime/detail/layout.hpp>

namespace tw::detail {
namespace {

/// The bytes of a chunk's lists and text, except those shared with the same rows of `earlier`.
std::size_t new_list_bytes(const TableImage& image, const TableImage* earlier, std::size_t column, std::size_t chunk) {
  const TypeDescription& type = image.archetype->stored[column]->description();
  const std::size_t old_rows = earlier && chunk < chunks_for(earlier->rows) ? earlier->chunk_size(chunk) : 0;
  std::size_t bytes = 0;
  for (std::size_t row = 0; row < image.chunk_size(chunk); ++row) {
    const std::byte* old = row < old_rows ? earlier->column(column)[chunk].to->bytes + row * type.size : nullptr;
    bytes += heap_bytes(type, image.column(column)[chunk].to->bytes + row * type.size, old);
  }
  return bytes;
}

std::size_t new_bytes(const State::ResourceValue& resource, const State* earlier) {
  if (earlier == nullptr || resource.value.type()->lifecycle == nullptr) return resource.value.memory();
  const auto old = std::ranges::find(earlier->resources, resource.type, &State::ResourceValue::type);
  return resource.type->size + heap_bytes(resource.type->description(), resource.value.data(),
                                          old == earlier->resources.end() ? nullptr : old->value.data());
}

/// The bytes of the blocks that `image` holds and `earlier`, of the same table or null, does not.
std::size_t new_block_bytes(const TableImage& image, const TableImage* earlier) {
  std::size_t bytes = 0;
  for (std::size_t column = 0; column < image.archetype->stored.size(); ++column) {
    const std::span<const Cell> cells = image.column(column);
    const std::span<const Cell> old_cells = earlier ? earlier->column(column) : std::span<const Cell>{};
    for (std::size_t chunk = 0; chunk < cells.size(); ++chunk) {
      for (const BlockRef* block : {&cells[chunk].from, &cells[chunk].to}) {
        const bool shared = chunk < old_cells.size() && *block == old_cells[chunk].to;
        if (!*block || shared) continue;
        bytes += (*block)->capacity + sizeof(Block);
        if ((*block)->lifecycle) bytes += new_list_bytes(image, earlier, column, chunk);
      }
    }
  }
  return bytes;
}

std::size_t new_bytes(const State& state, const State* earlier) {
  const FreeIds none;
  constexpr std::size_t overhead = 64;  // The overhead of each allocation, with its entry in a list.
  std::size_t bytes = sizeof(Keyframe) + overhead +
                      state.entities.free_ids.bytes_apart_from(earlier ? earlier->entities.free_ids : none);
  for (const State::ResourceValue& resource : state.resources) bytes += overhead + new_bytes(resource, earlier);
  for (const State::Unread& unread : state.unread) bytes += 2 * overhead + unread.events.memory();
  bytes += state.due_jobs.size() * sizeof(DueJobRef);
  std::unordered_map<const Archetype*, const TableImage*> old_tables;
  if (earlier) {
    for (const TableImage& image : earlier->entities.tables) old_tables[image.archetype.get()] = &image;
  }
  for (const TableImage& image : state.entities.tables)
    bytes += overhead + image.cells.size() * sizeof(Cell) + new_block_bytes(image, old_tables[image.archetype.get()]);
  return bytes;
}

}  // namespace

std::size_t memory_of(const State& state) { return new_bytes(state, nullptr); }

void Keyframes::add(State state, bool edited) {
  const std::int64_t tick = state.progress.moment.tick;
  const auto added = by_tick_.emplace(tick, Keyframe{std::move(state), edited}).first;
  recount(added);
  recount(std::next(added));
}

void Keyframes::erase(std::int64_t tick) {
  const auto keyframe = by_tick_.find(tick);
  bytes_ -= keyframe->second.bytes;
  recount(by_tick_.erase(keyframe));
}

void Keyframes::erase_from(std::int64_t tick) {
  while (!by_tick_.empty() && by_tick_.rbegin()->first >= tick) erase(by_tick_.rbegin()->first);
}

std::optional<std::int64_t> Keyframes::least_needed(std::int64_t present, std::int64_t newest,
                                                    std::int64_t favoured_from) const {
  std::optional<std::int64_t> least;
  double least_need = std::numeric_limits<double>::infinity();
  for (auto keyframe = std::next(by_tick_.begin()); keyframe != by_tick_.end(); ++keyframe) {
    if (least && *least < favoured_from && keyframe->first >= favoured_from) break;
    if (keyframe->second.edited || keyframe->first == present) continue;
    const std::int64_t next = std::next(keyframe) == by_tick_.end() ? newest : std::next(keyframe)->first;
    const double need = static_cast<double>(next - std::prev(keyframe)->first) /
                        static_cast<double>(std::abs(present - keyframe->first));
    if (need < least_need) {
      least = keyframe->first;
      least_need = need;
    }
  }
  return least;
}

void Keyframes::recount(ByTick::iterator keyframe) {
  if (keyframe == by_tick_.end()) return;
  const State* earlier = keyframe == by_tick_.begin() ? nullptr : &std::prev(keyframe)->second.state;
  bytes_ -= keyframe->second.bytes;
  keyframe->second.bytes = new_bytes(keyframe->second.state, earlier);
  bytes_ += keyframe->second.bytes;
}

}  // namespace tw::detail
