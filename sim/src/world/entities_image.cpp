#include "world/entities.hpp"

#include <tickwork/runtime/components.hpp>

namespace tw::detail {
namespace {

/// Calls `visit(row, entity)` for the rows of `image`, except in chunks where `other`, which is of the same table or
/// empty, has the same ids and the same block in `column`.
void for_differing_rows(const TableImage& image, const TableImage& other, std::size_t column, const auto& visit) {
  for (std::size_t chunk = 0; chunk < chunks_for(image.rows); ++chunk) {
    const auto is_shared = [&](std::size_t index) {
      return image.column(index)[chunk].to == other.column(index)[chunk].to;
    };
    if (chunk < chunks_for(other.rows) && image.chunk_size(chunk) == other.chunk_size(chunk) && is_shared(0) &&
        is_shared(column))
      continue;
    std::size_t row = chunk * chunk_rows;
    for (const Entity entity : image.ids(chunk)) visit(row++, entity);
  }
}

/// A table, as it is and as it is to be.
struct Change {
  Table* table;
  const TableImage* wanted;
  TableImage present = table->image();
};

}  // namespace

EntityImage Entities::image() {
  EntityImage image{{}, ids_.free_ids(), ids_.slot_count(), tables_.storage().format_1_order};
  image.tables.reserve(tables_.occupied().size());
  for (const Table* table : tables_.occupied()) image.tables.push_back(table->image());
  return image;
}

void Entities::restore(const EntityImage& image) {
  tables_.use_format_1_order(image.format_1_order);
  const TableImage empty;
  std::vector<Change> changes;
  changes.reserve(image.tables.size() + tables_.occupied().size());
  for (const TableImage& wanted : image.tables) changes.push_back({&tables_.table_of(wanted.archetype), &wanted});
  std::vector<bool> stays(tables_.index_limit());
  for (const Change& change : changes) stays[change.table->index()] = true;
  for (Table* table : tables_.occupied()) {
    if (!stays[table->index()]) changes.push_back({table, &empty});
  }

  // All old rows are unplaced before any new one is placed, because an index may have moved from one table to another.
  for (const auto& [table, wanted, present] : changes) {
    for_differing_rows(present, *wanted, 0, [this](std::size_t, Entity entity) { ids_.unplace(entity); });
    if (const TableColumn* parents = column(*table, type_id<Parent>)) {
      for_differing_rows(present, *wanted, parents - table->columns().data(),
                         [this](std::size_t, Entity child) { children_.unlink(child.index); });
    }
  }
  ids_.restore(image.free_ids, image.slot_count);
  most_entities_ = std::max(most_entities_, std::exchange(size_, 0));
  for (const Change& change : changes) {
    for_differing_rows(*change.wanted, change.present, 0,
                       [&](std::size_t row, Entity entity) { ids_.place(entity, change.table->index(), row); });
    change.table->restore(*change.wanted);
    size_ += change.table->size();
  }

  // A failed tick may have left children without the parent that they now have again.
  const auto link = [this](Entity child) {
    const Entity parent = parent_of(child);
    children_.link(child.index, locate(parent) ? parent.index : Children::dead_parent);
  };
  std::vector<Entity> orphans;
  children_.for_each(Children::dead_parent, [&](std::uint32_t child) {
    children_.unlink(child);
    orphans.push_back(ids_.at(child));
  });
  std::ranges::for_each(orphans, link);
  for (const auto& [table, wanted, present] : changes) {
    if (const TableColumn* parents = column(*table, type_id<Parent>)) {
      for_differing_rows(*wanted, present, parents - table->columns().data(),
                         [&link](std::size_t, Entity child) { link(child); });
    }
  }
  reactions_.restart();
  snapped_.clear();
  ticking_ = nullptr;
}

}  // namespace tw::detail
