#include <fmt/format.h>
#include <cstring>

#include <tickwork/runtime/detail/snapshot_pool.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/locator.hpp>
#include <tickwork/runtime/snapshot_builder.hpp>

namespace tw {

using detail::BlockRef;
using detail::chunk_rows;

struct SnapshotBuilder::State {
  std::shared_ptr<detail::BlockPool> blocks = std::make_shared<detail::BlockPool>();
  detail::SnapshotPool pool{blocks};
  SnapshotRef draft;
  detail::SnapshotData* draft_data = nullptr;
  std::size_t batches = 0;  // Added to the draft so far.
  SnapshotRef last;
  Locator locator;

  detail::SnapshotData& data() {
    if (!draft) {
      const auto [snapshot, data] = pool.draft();
      draft = snapshot;
      draft_data = &data;
      draft_data->resources.clear();
      batches = 0;
    }
    return *draft_data;
  }

  BlockRef copy_of(const void* values, std::size_t size, std::size_t capacity) const {
    BlockRef block = blocks->take(capacity);
    std::memcpy(block->bytes, values, size);
    return block;
  }

  /// The block of `type` in a chunk of `batch`, or null.
  static const BlockRef* block_in(const Batch& batch, std::size_t chunk, detail::TypeId type) {
    const std::size_t column = batch.index_of(type);
    if (column == batch.types.size() || chunk >= batch.chunk_count()) return nullptr;
    return &batch.cells[chunk * batch.types.size() + column].to;
  }

  /// The last snapshot's block of `type` in the same place, or null.
  const BlockRef* earlier_block(std::size_t batch, std::size_t chunk, detail::TypeId type, std::size_t rows) const {
    if (!last || batch >= last->batches().size()) return nullptr;
    const Batch& earlier = last->batches()[batch];
    const BlockRef* block = block_in(earlier, chunk, type);
    return block && earlier.chunk_size(chunk) >= rows ? block : nullptr;
  }

  /// The values that a chunk's objects had in one column of the last snapshot. New objects keep their current value.
  BlockRef earlier_values(const Batch& batch, std::size_t index, std::size_t chunk, detail::TypeId type) {
    const std::span<const Entity> ids = batch.column<Entity>(chunk).to;
    const BlockRef* same_ids = earlier_block(index, chunk, detail::type_id<Entity>, ids.size());
    const BlockRef* same_place = earlier_block(index, chunk, type, ids.size());
    if (same_place && *same_ids == *block_in(batch, chunk, detail::type_id<Entity>)) return *same_place;

    BlockRef from = copy_of((*block_in(batch, chunk, type))->bytes, ids.size() * type->size, chunk_rows * type->size);
    for (std::size_t row = 0; row < ids.size(); ++row) {
      const std::optional<Place> place = locator.find(*last, ids[row]);
      if (!place) continue;
      if (const BlockRef* block = block_in(*place->batch, place->chunk, type)) {
        std::memcpy(from->bytes + row * type->size, (*block)->bytes + place->row * type->size, type->size);
      }
    }
    return from;
  }
};

SnapshotBuilder::SnapshotBuilder() : state_(std::make_unique<State>()) {}
SnapshotBuilder::~SnapshotBuilder() = default;

void SnapshotBuilder::add_batch(std::span<const Source> sources) {
  const std::size_t rows = sources.front().count;
  for (const Source& source : sources) {
    if (source.count == rows) continue;
    throw Error(fmt::format("a batch of {} entities was given {} values of {}: give one for each", rows, source.count,
                            source.type->name()));
  }

  detail::SnapshotData& data = state_->data();
  const std::size_t index = state_->batches++;
  if (index == data.batch_list.size()) data.batch_list.emplace_back();
  detail::BatchData& batch = data.edit_batch(index);
  batch.rows = rows;
  batch.types.clear();
  batch.cells.clear();
  for (const Source& source : sources) batch.types.push_back(source.type);

  for (std::size_t chunk = 0; chunk < detail::chunks_for(rows); ++chunk) {
    const std::size_t count = data.batch_list[index].chunk_size(chunk);
    for (const auto& [type, values, ignored] : sources) {
      const std::byte* bytes = static_cast<const std::byte*>(values) + chunk * chunk_rows * type->size;
      const BlockRef* earlier = state_->earlier_block(index, chunk, type, count);
      const bool same = earlier != nullptr && std::memcmp((*earlier)->bytes, bytes, count * type->size) == 0;
      batch.cells.push_back(
          {{}, same ? *earlier : state_->copy_of(bytes, count * type->size, chunk_rows * type->size)});
    }
  }
}

void SnapshotBuilder::add_resource(detail::TypeId type, const void* value) {
  state_->data().resources.push_back({type, state_->copy_of(value, type->size, type->size)});
}

SnapshotRef SnapshotBuilder::finish(Moment moment) {
  State& state = *state_;
  detail::SnapshotData& data = state.data();
  const bool follows = state.last && state.last->tick() + 1 == moment.tick;
  data.at = moment;
  data.step = follows ? moment.time - state.last->time() : Duration{};
  data.batch_list.resize(state.batches);

  for (std::size_t index = 0; follows && index < state.batches; ++index) {
    detail::BatchData& batch = data.edit_batch(index);
    for (std::size_t cell = 0; cell < batch.cells.size(); ++cell) {
      const detail::TypeId type = batch.types[cell % batch.types.size()];
      if (type->publish != detail::Publish::blended) continue;
      batch.cells[cell].from = state.earlier_values(data.batch_list[index], index, cell / batch.types.size(), type);
    }
  }
  state.last = std::exchange(state.draft, {});
  return state.last;
}

}  // namespace tw
