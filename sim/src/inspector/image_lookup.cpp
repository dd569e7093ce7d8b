#include "inspector/image_lookup.hpp"

namespace tw::detail {
namespace {

/// `holder` is the living entity of the same index, if there is one. An index's generations only ever grow.
LifeStage stage_beside(Entity entity, Entity holder, const FreeIds& free_ids, std::size_t slot_count) {
  if (!entity || entity.index >= slot_count) return LifeStage::unborn;
  if (holder == entity) return LifeStage::alive;
  if (holder) return holder.generation < entity.generation ? LifeStage::unborn : LifeStage::dead;
  for (const std::span<const Entity> ids : free_ids.pieces()) {
    const auto next = std::ranges::find(ids, entity.index, &Entity::index);
    if (next != ids.end()) return next->generation <= entity.generation ? LifeStage::unborn : LifeStage::dead;
  }
  return LifeStage::dead;  // Its index is retired.
}

}  // namespace

const std::byte* ImageRow::find(TypeId type) const {
  const std::size_t column = table->archetype->column_of(type);
  return column == 0 ? nullptr : table->at(column, row);
}

const Block* ImageRow::block_of(TypeId type) const {
  return table->column(table->archetype->column_of(type))[row / chunk_rows].to.get();
}

std::optional<ImageRow> find_index(std::span<const TableImage> tables, std::uint32_t index) {
  for (const TableImage& table : tables) {
    for (std::size_t chunk = 0; chunk < chunks_for(table.rows); ++chunk) {
      const std::span<const Entity> ids = table.ids(chunk);
      if (const auto id = std::ranges::find(ids, index, &Entity::index); id != ids.end())
        return ImageRow{&table, chunk * chunk_rows + (id - ids.begin())};
    }
  }
  return std::nullopt;
}

std::optional<ImageRow> find_row(std::span<const TableImage> tables, Entity entity) {
  const std::optional<ImageRow> row = find_index(tables, entity.index);
  return row && row->entity() == entity ? row : std::nullopt;
}

LifeStage stage_of(Entity entity, const EntityImage& image) {
  const std::optional<ImageRow> holder = find_index(image.tables, entity.index);
  return stage_beside(entity, holder ? holder->entity() : Entity{}, image.free_ids, image.slot_count);
}

LifeStage stage_of(Entity entity, Entities& entities) {
  EntityIndex& ids = entities.ids();
  const Entity holder = entity.index < ids.slot_count() ? ids.at(entity.index) : Entity{};
  return stage_beside(entity, holder, ids.free_ids(), ids.slot_count());
}

}  // namespace tw::detail
