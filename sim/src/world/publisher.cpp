#include "world/publisher.hpp"

#include <fmt/format.h>

#include "world/parallel_for_batched.hpp"

namespace tw::detail {
namespace {

class IncludedTypes final : public Publication {
 public:
  IncludedTypes(std::vector<TypeId> types, std::shared_ptr<Warnings> warnings)
      : types_(std::move(types)), warnings_(std::move(warnings)) {}

  void note_miss(TypeId type) const override {
    if (type->publish != Publish::never || std::ranges::count(types_, type) > 0) return;
    warnings_->give(
        fmt::format("{0} was looked up in a snapshot, but none has it: call add_to_snapshots<{0}>()", type->name()));
  }

 private:
  std::vector<TypeId> types_;
  std::shared_ptr<Warnings> warnings_;
};

}  // namespace

Publisher::Publisher(Store& store, std::shared_ptr<NoticeQueue> notices, std::shared_ptr<Warnings> warnings)
    : store_(store), notices_(std::move(notices)), pool_(store.pool), warnings_(std::move(warnings)) {
  renew_publication();
}

void Publisher::set_inspector(std::weak_ptr<InspectorService> inspector) {
  inspector_ = std::move(inspector);
  renew_publication();
}

void Publisher::include(TypeId type) {
  if (std::ranges::find(included_, type) != included_.end()) return;
  included_.push_back(type);
  renew_publication();
}

void Publisher::renew_publication() {
  auto publication = std::make_shared<IncludedTypes>(included_, warnings_);
  publication->inspector = inspector_;
  publication_ = std::move(publication);
  sources_.clear();
  occupancy_seen_ = UINT64_MAX;
}

SnapshotRef Publisher::publish(Moment moment, Duration length, Jobs& jobs) {
  const auto [snapshot, data] = pool_.draft();
  data.at = moment;
  data.step = length;
  data.notices = notices_;
  data.publication = publication_;

  Archetypes& tables = store_.entities.tables();
  tables.settle();
  if (std::exchange(occupancy_seen_, tables.occupancy_version()) != tables.occupancy_version()) assign_batches();
  data.batch_list.resize(sources_.size());
  for (std::size_t index = 0; index < sources_.size(); ++index) {
    Source& source = sources_[index];
    bool changed = source.serial != 0 && tables.at(source.table)->take_rows_changed();
    for (TableColumn* column : source.columns) changed = column->take_changed() || changed;
    if (changed) source.stamp = ++stamp_;
    if (BatchData& batch = data.edit_batch(index); batch.stamp != source.stamp) fill(batch, source, jobs);
  }
  copy_resources(data);
  smoother_.apply(snapshot, data);
  return snapshot;
}

void Publisher::assign_batches() {
  Archetypes& tables = store_.entities.tables();
  std::vector<bool> assigned(tables.index_limit());
  for (Source& source : sources_) {
    if (source.serial == 0) continue;
    const Table* table = source.table < tables.index_limit() ? tables.at(source.table) : nullptr;
    if (table && table->size() > 0 && table->serial() == source.serial) {
      assigned[source.table] = true;
    } else {
      source = {.stamp = ++stamp_};
    }
  }

  std::vector<const Table*> arrivals;
  for (const Table* table : tables.occupied()) {
    const auto shown = [this](const Component* component) { return shows(component); };
    if (!assigned[table->index()] && std::ranges::any_of(table->components().subspan(1), shown))
      arrivals.push_back(table);
  }
  std::ranges::sort(arrivals, {}, &Table::serial);

  const auto is_vacant = [](const Source& source) { return source.serial == 0; };
  auto vacancy = sources_.begin();
  for (const Table* table : arrivals) {
    vacancy = std::find_if(vacancy, sources_.end(), is_vacant);
    if (vacancy == sources_.end()) vacancy = sources_.emplace(vacancy);
    *vacancy = source_of(*table);
  }
  constexpr std::ptrdiff_t spare_batches = 16;
  if (std::ranges::count_if(sources_, is_vacant) > std::ssize(sources_) / 2 + spare_batches)
    std::erase_if(sources_, is_vacant);
}

bool Publisher::shows(const Component* component) const {
  return component->type()->publish != Publish::never || std::ranges::count(included_, component->type()) > 0;
}

Publisher::Source Publisher::source_of(const Table& table) {
  Source source{table.serial(), table.index()};
  source.stamp = ++stamp_;
  for (const Component* component : table.components()) {
    if (!shows(component)) continue;
    source.types.push_back(component->type());
    source.columns.push_back(component->column_in(table.index()));
  }
  return source;
}

void Publisher::fill(BatchData& batch, const Source& source, Jobs& jobs) const {
  const std::size_t width = source.types.size();
  batch.stamp = source.stamp;
  batch.publication = publication_.get();
  batch.types = source.types;
  batch.rows = source.serial != 0 ? store_.entities.tables().at(source.table)->size() : 0;
  const std::size_t chunks = chunks_for(batch.rows);
  batch.cells.resize(chunks * width);
  parallel_for_batched(jobs, chunks, grain_for_counting(chunks), [&](std::size_t chunk) {
    for (std::size_t i = 0; i < width; ++i) batch.cells[chunk * width + i] = source.columns[i]->cells()[chunk];
  });
}

void Publisher::copy_resources(SnapshotData& data) const {
  data.resources.clear();
  for (const TypeId type : included_) {
    const Resource* resource = store_.resources.find(type);
    if (resource) data.resources.push_back({type, store_.pool->take(type, 1, resource->object.get(), 1)});
  }
}

}  // namespace tw::detail
