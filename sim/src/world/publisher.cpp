#include "world/publisher.hpp"

#include <cstring>

namespace tw::detail {

void Publisher::include(TypeId type) {
  if (std::ranges::find(included_, type) != included_.end()) return;
  included_.push_back(type);
  layouts_.clear();
}

SnapshotRef Publisher::publish(Moment moment, Duration length, Jobs& jobs) {
  const auto [snapshot, data] = pool_.draft();
  data.at = moment;
  data.step = length;
  data.notices = notices_;
  data.batch_list.resize(store_.entities.tables().all().size());
  ++stamp_;
  for (const auto& table : store_.entities.tables().all()) {
    if (table->index() == layouts_.size()) layouts_.push_back(layout_of(*table));
    Layout& layout = layouts_[table->index()];
    for (TableColumn* column : layout.columns) {
      if (column->take_changed()) layout.stamp = stamp_;
    }
    BatchData& batch = data.edit_batch(table->index());
    if (batch.stamp != layout.stamp) fill(batch, layout, *table, jobs);
  }
  copy_resources(data);
  return snapshot;
}

Publisher::Layout Publisher::layout_of(Table& table) const {
  Layout layout{.stamp = stamp_};
  for (TableColumn& column : table.columns()) {
    if (column.type()->publish == Publish::never && std::ranges::count(included_, column.type()) == 0) continue;
    layout.types.push_back(column.type());
    layout.columns.push_back(&column);
  }
  if (layout.types.size() == 1) return {.stamp = stamp_};  // Ids alone.
  return layout;
}

void Publisher::fill(BatchData& batch, const Layout& layout, const Table& table, Jobs& jobs) {
  const std::size_t width = layout.types.size();
  batch.stamp = layout.stamp;
  batch.types = layout.types;
  batch.rows = width == 0 ? 0 : table.size();
  const std::size_t chunks = chunks_for(batch.rows);
  batch.cells.resize(chunks * width);

  constexpr std::size_t chunks_per_job = 256;
  jobs.parallel_for((chunks + chunks_per_job - 1) / chunks_per_job, [&](std::size_t job) {
    const std::size_t end = std::min(chunks, (job + 1) * chunks_per_job);
    for (std::size_t chunk = job * chunks_per_job; chunk < end; ++chunk) {
      for (std::size_t i = 0; i < width; ++i) batch.cells[chunk * width + i] = layout.columns[i]->cells()[chunk];
    }
  });
}

void Publisher::copy_resources(SnapshotData& data) const {
  data.resources.clear();
  for (const TypeId type : included_) {
    const Resource* resource = store_.resources.find(type);
    if (!resource) continue;
    BlockRef copy = take_block(store_.pool->shelf(type->size));
    std::memcpy(copy->bytes, resource->object.get(), type->size);
    data.resources.push_back({type, std::move(copy)});
  }
}

}  // namespace tw::detail
