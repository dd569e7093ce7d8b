// Finds things in a captured world, which has no index of its ids.
#pragma once

#include <optional>

#include "world/entities.hpp"

namespace tw::detail {

/// Where an id is in its life.
enum class LifeStage { unborn, alive, dead };

struct ImageRow {
  const TableImage* table;
  std::size_t row;

  Entity entity() const { return table->ids(row / chunk_rows)[row % chunk_rows]; }

  /// Returns null if the entity lacks the type, or if the type is a tag.
  const std::byte* find(TypeId type) const;

  /// The block that holds its value of the type, or else its id.
  const Block* block_of(TypeId type) const;
};

/// Finds the living entity that has an index, by a linear search.
std::optional<ImageRow> find_index(std::span<const TableImage> tables, std::uint32_t index);
std::optional<ImageRow> find_row(std::span<const TableImage> tables, Entity entity);

LifeStage stage_of(Entity entity, const EntityImage& image);
LifeStage stage_of(Entity entity, Entities& entities);

}  // namespace tw::detail
