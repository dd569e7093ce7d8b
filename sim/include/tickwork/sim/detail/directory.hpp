// The tables that find a component by id. They are exposed so that the lookup inlines into a few loads:
//
//   id -> slot (table and row) -> the type's column in that table -> the chunk's bytes
//
// The world owns the arrays behind these pointers, and keeps the pointers up to date.
#pragma once

#include <tickwork/runtime/detail/block.hpp>
#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/entity.hpp>

namespace tw::detail {

/// Where the entity of an index lives. Tables are counted from 1, and all of a free index's slot is zero.
struct Slot {
  std::uint32_t generation = 0;
  std::uint32_t table = 0;
  std::uint32_t row = 0;
};

struct SlotView {
  const Slot* slots = nullptr;
  std::size_t count = 0;

  /// For a dead entity, returns a slot of table 0, which has no columns.
  TICKWORK_GLUE Slot find(Entity entity) const {
    if (entity.index >= count || slots[entity.index].generation != entity.generation) return {};
    return slots[entity.index];
  }

  void prefetch(Entity entity) const {
    if (entity.index < count) prefetch_line(slots + entity.index);
  }
};

struct ColumnView {
  std::byte* const* chunks = nullptr;

  TICKWORK_GLUE std::byte* address(std::size_t row, std::size_t size) const {
    return chunks[row / chunk_rows] + row % chunk_rows * size;
  }
};

/// The columns of one component. A tag has no bytes, so the table's ids stand in for its column.
struct ColumnsByTable {
  ColumnView* const* columns = nullptr;
  std::size_t count = 0;

  /// Null if the table lacks the component.
  TICKWORK_GLUE ColumnView* in(std::uint32_t table) const { return table < count ? columns[table] : nullptr; }
};

/// A hash table by `TypeId::address`, with open addressing and at least one empty entry.
struct ComponentsByType {
  struct Entry {
    const void* type = nullptr;
    ColumnsByTable* columns = nullptr;
  };

  const Entry* entries = nullptr;
  std::size_t mask = 0;

  /// The type's entry, or the empty one in which it belongs.
  const Entry& entry_of(const void* type) const {
    std::uint64_t place = reinterpret_cast<std::uintptr_t>(type) * 0x9E37'79B9'7F4A'7C15 >> 40;
    while (entries[place & mask].type != type && entries[place & mask].type != nullptr) [[unlikely]]
      ++place;
    return entries[place & mask];
  }
};

struct Directory {
  SlotView slots;
  ComponentsByType components;
};

}  // namespace tw::detail
