#include "inspector/world_view.hpp"

#include <tickwork/runtime/detail/layout.hpp>

#include "values/value_text.hpp"
#include "world/world_field.hpp"

namespace tw::detail {
namespace {

/// An entity's components, or the resources.
std::vector<ValueView> wholes_of(Store& store, Entity entity) {
  std::vector<ValueView> wholes;
  if (const Location location = store.entities.locate(entity)) {
    for (const TypeId type : std::span(location.table->archetype()->types).subspan(1))
      wholes.emplace_back(type->description(), store.entities.find(entity, type));
  } else if (!entity) {
    for (const Resource& resource : store.resources.all())
      wholes.emplace_back(resource.type->description(), resource.object.get());
  }
  return wholes;
}

std::size_t bytes_in(const Table& table, const TableColumn& column) {
  std::size_t bytes = 0;
  for (const auto& [from, to] : column.cells()) bytes += to->capacity + (from && from != to ? from->capacity : 0);
  const TypeDescription& type = column.type()->description();
  for (std::size_t row = 0; type.traits.has_lists && row < table.size(); ++row)
    bytes += heap_bytes(type, column.at(row));
  return bytes;
}

}  // namespace

std::vector<FieldValue> parts_in(Store& store, const FieldPath& field, std::size_t first, std::size_t count) {
  std::vector<FieldValue> parts;
  if (field.path.empty()) {
    const std::vector<ValueView> wholes = wholes_of(store, field.entity);
    for (std::size_t i = first; i < wholes.size() && parts.size() < count; ++i)
      parts.push_back(to_field_value(wholes[i], wholes[i].type().name, wholes[i].type().name));
    return parts;
  }

  const WorldField found(store, field);
  const std::optional<ValueView> view = found.view_in(store);
  if (!view) return parts;
  const ValueView whole = unwrapped(*view);
  for (std::size_t i = first; !holds_text(whole.type()) && i < whole.size() && parts.size() < count; ++i) {
    const std::string step = step_to(whole.type(), i);
    parts.push_back(to_field_value(whole[i], step.substr(step[0] == '.' ? 1 : 0), found.route().path() + step));
  }
  return parts;
}

std::vector<ArchetypeStatus> archetypes_in(Store& store) {
  std::vector<ArchetypeStatus> archetypes;
  for (const Table* table : store.entities.tables().occupied()) {
    ArchetypeStatus& status = archetypes.emplace_back(ArchetypeStatus{{}, table->size()});
    for (const Component* component : table->components().subspan(1)) status.components.push_back(component->name());
    for (const TableColumn& column : table->columns()) status.bytes += bytes_in(*table, column);
  }
  return archetypes;
}

}  // namespace tw::detail
