#include "world/archetypes.hpp"

#include <fmt/format.h>
#include <ranges>

#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

/// A world may keep this many empty tables, and one more for each that has rows.
constexpr std::size_t spare_tables = 64;

std::shared_ptr<const Archetype> make_archetype(std::span<Component* const> components) {
  auto archetype = std::make_shared<Archetype>();
  for (const Component* component : components) {
    archetype->types.push_back(component->type());
    if (!component->is_tag()) archetype->stored.push_back(component->type());
  }
  return archetype;
}

bool in_visiting_order(const Table* a, const Table* b) { return a->comes_before(*b); }

}  // namespace

std::shared_ptr<const Archetype> Archetypes::archetype_of(std::span<const TypeId> types) {
  return make_archetype(signature_of(types));
}

Table& Archetypes::table_of(const std::shared_ptr<const Archetype>& archetype) {
  Signature signature;
  signature.reserve(archetype->types.size());
  for (const TypeId type : archetype->types) signature.push_back(&components_.of(type));
  return table_of(std::move(signature), archetype);
}

void Archetypes::use_format_1_order(bool use) {
  if (storage_.format_1_order == use) return;
  settle();
  storage_.format_1_order = use;
  std::ranges::sort(occupied_, in_visiting_order);
  ++occupancy_version_;
  ++rows_version_;
}

void Archetypes::trim_memory() {
  for (Table* table : occupied()) table->fit_blocks();
  if (by_signature_.size() <= 2 * occupied_.size() + spare_tables) return;

  std::erase_if(by_signature_, [](const auto& entry) { return entry.second->size() == 0; });
  for (Table* table : occupied_) table->edges().clear();
  spawn_layouts_.clear();
  last_spawn_layout_ = nullptr;
  free_indices_.clear();
  for (auto index = static_cast<std::uint32_t>(tables_.size() - 1); index > 0; --index) {
    if (is_occupied_[index]) continue;
    tables_[index].reset();
    if (index + 1 == tables_.size()) {
      tables_.pop_back();
    } else {
      free_indices_.push_back(index);
    }
  }
  ++occupancy_version_;
}

Archetypes::Signature Archetypes::signature_of(std::span<const TypeId> types) {
  Signature signature{&components_.of(type_id<Entity>)};
  for (const TypeId type : types) {
    Component& component = components_.of(type);
    if (std::ranges::count(signature, &component) > 0) {
      throw Error(
          fmt::format("an entity can have only one {}: wrap the other in a struct of its own", component.name()));
    }
    signature.push_back(&component);
  }
  std::ranges::sort(std::span(signature).subspan(1), {}, &Component::rank);
  return signature;
}

Table& Archetypes::table_of(Signature signature, std::shared_ptr<const Archetype> archetype) {
  if (const auto known = by_signature_.find(signature); known != by_signature_.end()) return *known->second;
  if (free_indices_.empty()) {
    free_indices_.push_back(static_cast<std::uint32_t>(tables_.size()));
    tables_.emplace_back();
    is_occupied_.resize(tables_.size());
  }
  if (!archetype) archetype = make_archetype(signature);
  const std::uint32_t index = free_indices_.back();
  tables_[index] = std::make_unique<Table>(index, signature, std::move(archetype), storage_);
  free_indices_.pop_back();
  return *(by_signature_[std::move(signature)] = tables_[index].get());
}

Table::Edge Archetypes::add_edge(Table& table, Component& toggled) {
  Signature signature(table.components().begin(), table.components().end());
  const bool adds = std::erase(signature, &toggled) == 0;
  if (adds) {
    const auto place =
        std::ranges::lower_bound(signature.begin() + 1, signature.end(), toggled.rank(), {}, &Component::rank);
    signature.insert(place, &toggled);
  }
  Table& other = table_of(std::move(signature));
  Table& larger = adds ? other : table;
  const std::size_t column =
      toggled.is_tag() ? larger.columns().size() : toggled.column_in(larger.index()) - larger.columns().data();
  return table.edges().emplace_back(Table::Edge{&toggled, &other, column});
}

const Archetypes::SpawnLayout& Archetypes::find_spawn_layout(std::span<const TypeId> types) {
  auto known = spawn_layouts_.find(types.data());
  if (known == spawn_layouts_.end()) {
    Table& table = table_of(signature_of(types));
    SpawnLayout layout{&table, std::vector<std::size_t>(table.columns().size()),
                       std::ranges::count(types, type_id<Parent>) > 0};
    std::size_t offset = 0;
    for (const TypeId type : types) {
      layout.offsets[components_.of(type).column_in(table.index()) - table.columns().data()] = offset;
      offset += packed_size_of(type);
    }
    known = spawn_layouts_.emplace(types.data(), std::move(layout)).first;
  }
  last_spawn_layout_ = &*known;
  return known->second;
}

void Archetypes::settle_tables() {
  const auto known = static_cast<std::ptrdiff_t>(occupied_.size());
  bool any_emptied = false;
  for (Table* table : storage_.unsettled) {
    table->settle();
    const bool has_rows = table->size() > 0;
    if (has_rows == is_occupied_[table->index()]) continue;
    is_occupied_[table->index()] = has_rows;
    if (has_rows) occupied_.push_back(table);
    any_emptied = any_emptied || !has_rows;
  }
  storage_.unsettled.clear();
  ++storage_.epoch;  // So that the next change opens a chunk, and unsettles its table again.
  ++rows_version_;
  if (!any_emptied && std::ssize(occupied_) == known) return;

  ++occupancy_version_;
  std::sort(occupied_.begin() + known, occupied_.end(), in_visiting_order);
  // Each new table finds its place by bisection, from the last backwards, so that the rest are moved but not compared.
  const std::vector arrivals(occupied_.begin() + known, occupied_.end());
  auto unmerged = occupied_.begin() + known;
  auto merged = occupied_.end();
  for (Table* table : std::views::reverse(arrivals)) {
    const auto place = std::lower_bound(occupied_.begin(), unmerged, table, in_visiting_order);
    merged = std::move_backward(place, unmerged, merged);
    unmerged = place;
    *--merged = table;
  }
  if (any_emptied) std::erase_if(occupied_, [this](const Table* table) { return !is_occupied_[table->index()]; });
}

}  // namespace tw::detail
