#include "world/entities.hpp"

namespace tw::detail {
namespace {

/// Calls `visit(entity, row)` for the rows of `image`, except in chunks whose ids are the same in `other`.
void for_differing_ids(const TableImage& image, const TableImage& other, const auto& visit) {
  for (std::size_t chunk = 0; chunk < chunks_for(image.rows); ++chunk) {
    const bool same = chunk < chunks_for(other.rows) && image.cells[chunk].to == other.cells[chunk].to &&
                      image.chunk_size(chunk) == other.chunk_size(chunk);
    if (same) continue;
    auto row = static_cast<std::uint32_t>(chunk * chunk_rows);
    for (const Entity entity : image.ids(chunk)) visit(entity, row++);
  }
}

}  // namespace

EntityImage Entities::image() const {
  EntityImage image{{}, {ids_.free_ids().begin(), ids_.free_ids().end()}, ids_.slot_count()};
  for (Table* table : tables_.in_order()) {
    if (table->size() > 0) image.tables.push_back(table->image());
  }
  return image;
}

void Entities::restore(const EntityImage& image) {
  const TableImage empty{nullptr};
  std::vector<const TableImage*> wanted(tables_.all().size(), &empty);
  for (const TableImage& table : image.tables) wanted[table.table->index()] = &table;

  // All leave before any arrives, as an index may have moved from one table to another.
  std::vector<TableImage> present;
  present.reserve(tables_.all().size());
  for (const auto& table : tables_.all()) {
    for_differing_ids(present.emplace_back(table->image()), *wanted[table->index()],
                      [this](Entity entity, std::uint32_t) { ids_.unplace(entity); });
  }
  ids_.restore(image.free_ids, image.slot_count);
  size_ = 0;
  for (const auto& table : tables_.all()) {
    const std::uint32_t index = table->index();
    for_differing_ids(*wanted[index], present[index],
                      [&](Entity entity, std::uint32_t row) { ids_.place(entity, index, row); });
    table->restore(*wanted[index]);
    size_ += table->size();
  }
  snapped_.clear();
  ticking_ = had_deaths_ = false;
}

}  // namespace tw::detail
