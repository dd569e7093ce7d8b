#include "world/change_finder.hpp"

#include <algorithm>

#include "values/encoding.hpp"

namespace tw::detail {

ChangeFinder::ChangeFinder(Archetypes& tables, const Component& component)
    : tables_(tables), component_(component), type_(component.type()->description()), first_values_(component.type()) {
  restart();
}

void ChangeFinder::restart() {
  structural_changes_.clear();
  first_values_.clear();
  tables_.settle();
  held_.resize(component_.count);
  for (std::uint32_t index = 0; index < held_.size(); ++index) {
    const TableColumn* column = component_.column_in(index);
    const Table* table = column ? tables_.at(index) : nullptr;
    held_[index].resize(table ? table->chunk_count() : 0);
    for (std::size_t chunk = 0; table && chunk < held_[index].size(); ++chunk) {
      Chunk& held = held_[index][chunk];
      held.ids = table->columns()[0].cells()[chunk].to;
      held.values = column->cells()[chunk].to;
      held.rows = table->chunk_size(chunk);
    }
  }
}

void ChangeFinder::note_added(Entity entity, const std::byte* value) {
  structural_changes_.push_back({entity, structural_changes_.size(), first_values_.size()});
  first_values_.append(value, 1);
}

void ChangeFinder::note_removed(Entity entity) {
  structural_changes_.push_back({entity, structural_changes_.size(), std::nullopt});
}

void ChangeFinder::find() {
  std::ranges::sort(structural_changes_, {},
                    [](const StructuralChange& change) { return std::pair(change.entity, change.number); });
  departures_.clear();
  arrivals_.clear();
  changes_.clear();
  tables_.settle();
  held_.resize(component_.count);
  const Chunk none;
  for (std::uint32_t index = 0; index < held_.size(); ++index) {
    const Table* table = component_.in(index) ? tables_.at(index) : nullptr;
    const std::vector<Chunk>& held = held_[index];
    const std::size_t chunks = table ? table->chunk_count() : 0;
    for (std::size_t chunk = 0; chunk < std::max(chunks, held.size()); ++chunk)
      compare(chunk < held.size() ? held[chunk] : none, chunk < chunks ? table : nullptr, chunk);
  }

  std::ranges::sort(departures_, {}, &EntityValue::entity);
  for (const auto& [entity, now] : arrivals_) {
    const auto left = std::ranges::lower_bound(departures_, entity, {}, &EntityValue::entity);
    note_if_changed(entity, left != departures_.end() && left->entity == entity ? left->value : now, now);
  }
  if (!std::ranges::is_sorted(changes_, {}, &Change::entity)) std::ranges::sort(changes_, {}, &Change::entity);
}

/// `table` is null if it no longer has the chunk.
void ChangeFinder::compare(const Chunk& old, const Table* table, std::size_t chunk) {
  const std::size_t rows = table ? table->chunk_size(chunk) : 0;
  const TableColumn* column = table ? component_.column_in(table->index()) : nullptr;
  // Adding or removing a row replaces the block of ids, so if that block is the same, its rows have not moved.
  const std::size_t settled = table && old.ids == table->columns()[0].cells()[chunk].to ? std::min(rows, old.rows) : 0;
  if (settled > 0 && old.values != column->cells()[chunk].to) compare_in_place(old, column->chunks[chunk], settled);
  for (std::size_t row = settled; row < std::max(rows, old.rows); ++row) {
    const Entity was = row < old.rows ? old.id(row) : Entity{};
    const Entity is = row < rows ? table->entity_at(chunk * chunk_rows + row) : Entity{};
    const std::byte* before = was ? old.values->bytes + row * type_.size : nullptr;
    const std::byte* now = is ? column->chunks[chunk] + row * type_.size : nullptr;
    if (was == is) {
      note_if_changed(is, before, now);
    } else {
      if (was) departures_.push_back({was, before});
      if (is) arrivals_.push_back({is, now});
    }
  }
}

/// Values with the same bytes are equal, so this skips them a word at a time.
void ChangeFinder::compare_in_place(const Chunk& old, const std::byte* values, std::size_t rows) {
  const std::size_t size = type_.size;
  const std::byte* before = old.values->bytes;
  for (std::size_t row = 0; row < rows; ++row) {
    std::size_t at = row * size;
    while (at + 8 <= rows * size && std::memcmp(before + at, values + at, 8) == 0) at += 8;
    if (at >= (row + 1) * size) row = at / size;
    if (row < rows) note_if_changed(old.id(row), before + row * size, values + row * size);
  }
}

void ChangeFinder::note_if_changed(Entity entity, const std::byte* before, const std::byte* now) {
  if (const StructuralChange* added = last_structural_change(entity); added && added->first_value)
    before = first_values_[*added->first_value];
  if (!are_equal(type_, before, now)) changes_.push_back({entity, before, now});
}

const ChangeFinder::StructuralChange* ChangeFinder::last_structural_change(Entity entity) const {
  const auto after = std::ranges::upper_bound(structural_changes_, entity, {}, &StructuralChange::entity);
  return after != structural_changes_.begin() && after[-1].entity == entity ? &after[-1] : nullptr;
}

void ChangeFinder::merge(const Values& unread, Values& merged) const {
  const std::vector<FieldDescription>& fields = unread.type()->description().fields;  // The entity, before and now.
  const auto add = [&](const Change& change) {
    std::byte* event = merged.extend(1);
    std::memcpy(event + fields[0].offset, &change.entity, sizeof(Entity));
    assign_value(component_.type(), event + fields[1].offset, change.before);
    assign_value(component_.type(), event + fields[2].offset, change.now);
  };

  auto next = changes_.begin();
  for (std::size_t i = 0; i < unread.size(); ++i) {
    Change known{*reinterpret_cast<const Entity*>(unread[i] + fields[0].offset), unread[i] + fields[1].offset,
                 unread[i] + fields[2].offset};
    if (last_structural_change(known.entity)) continue;
    for (; next != changes_.end() && next->entity < known.entity; ++next) add(*next);
    if (next != changes_.end() && next->entity == known.entity) known.now = next++->now;
    if (!are_equal(type_, known.before, known.now)) add(known);
  }
  std::for_each(next, changes_.end(), add);
}

}  // namespace tw::detail
