#include "files/entity_reader.hpp"

#include <fmt/format.h>

#include "files/excerpt.hpp"
#include "files/state_parts.hpp"

namespace tw::detail {
namespace {

class EntityReader {
 public:
  EntityReader(ValueReader& values, TypeTable& types, Engine& engine)
      : values_(values), in_(values.in()), types_(types), store_(engine.store()), names_(engine, in_) {}

  EntityImage read() {
    StoredIds ids = read_ids(in_);
    EntityImage image{.slot_count = ids.slot_count,
                      .format_1_order = in_.version() < 2 ? !values_.is_for_a_save() : ids.format_1_order};

    // Tables that differed only in a component that is dropped become one.
    std::map<std::vector<std::string_view>, std::vector<TableImage>> by_archetype;
    for (std::size_t left = in_.get_count(1); left > 0; --left) {
      TableImage table = read_table();
      std::vector<std::string_view> names;
      for (const TypeId type : table.archetype->types) names.emplace_back(type->name());
      by_archetype[std::move(names)].push_back(std::move(table));
    }
    for (auto& [names, tables] : by_archetype)
      image.tables.push_back(tables.size() == 1 ? std::move(tables[0]) : join(tables));

    std::vector<std::span<const Entity>> living;
    for (const TableImage& table : image.tables) {
      for (std::size_t chunk = 0; chunk < chunks_for(table.rows); ++chunk) living.push_back(table.ids(chunk));
    }
    check_ids(in_, ids, living);
    image.free_ids = FreeIds(std::move(ids.free_ids));
    image.free_ids.seal();
    return image;
  }

 private:
  struct StoredColumn {
    const TypeDescription* stored;
    std::optional<Migration> migration;  // Empty if the column is dropped.
  };

  TableImage read_table() {
    const TypeDescription& ids = type_id<Entity>->description();
    std::vector<StoredColumn> columns{{&ids, migration_of(ids, type_id<Entity>)}};
    std::vector<TypeId> types{type_id<Entity>};
    const StoredTableHead head = read_table_head(in_, types_);
    for (const TypeDescription* stored : head.components) {
      columns.push_back({stored, std::nullopt});
      if (values_.drops(stored->name)) continue;
      types.push_back(component_named(stored->name));
      columns.back().migration = migration_of(*stored, types.back());
    }

    TableImage image = make_table(store_.entities.tables().archetype_of(std::span(types).subspan(1)), head.rows);
    for (const StoredColumn& column : columns) read_column(column, image);
    return image;
  }

  const Migration& migration_of(const TypeDescription& stored, TypeId type) {
    const auto known = migrations_.find(&stored);
    return (known != migrations_.end() ? known : migrations_.emplace(&stored, values_.migration(stored, type)).first)
        ->second;
  }

  TypeId component_named(const std::string& name) const {
    if (const TypeId type = names_.find(name)) return type;
    if (names_.has_any(name)) {
      in_.refuse(fmt::format("has a component {}, which is the name of several types: give each its own `stable_name`",
                             excerpt(name)));
    }
    in_.refuse(fmt::format(
        "has a component {} that this program lacks{}", excerpt(name),
        values_.is_for_a_save() ? ": make that its successor's `stable_name`, or put it in LoadOptions::drop" : ""));
  }

  TableImage make_table(std::shared_ptr<const Archetype> archetype, std::size_t rows) {
    TableImage image{std::move(archetype), rows, block_rows_for(rows)};
    for (const TypeId type : image.archetype->stored) in_.claim(chunks_for(rows) * image.block_rows * type->size);
    for (const TypeId type : image.archetype->stored) {
      for (std::size_t chunk = 0; chunk < chunks_for(rows); ++chunk)
        image.cells.push_back({{}, store_.pool->take(type, image.block_rows)});
    }
    return image;
  }

  void read_column(const StoredColumn& column, const TableImage& image) {
    const auto& [stored, migration] = column;
    for (std::size_t chunk = 0; (!is_empty_struct(*stored) || migration) && chunk < chunks_for(image.rows); ++chunk) {
      const std::size_t rows = image.chunk_size(chunk);
      const std::span bytes = read_chunk(in_, *stored, rows);
      if (!migration || migration->type()->size == 0) continue;
      const std::span cells = image.column(image.archetype->column_of(migration->type()));
      values_.read(*migration, bytes, cells[chunk].to->bytes, rows);
    }
  }

  TableImage join(std::span<const TableImage> parts) {
    std::size_t rows = 0;
    for (const TableImage& part : parts) rows += part.rows;
    TableImage whole = make_table(parts[0].archetype, rows);
    for (std::size_t column = 0; column < whole.archetype->stored.size(); ++column) {
      std::size_t next = 0;
      for (const TableImage& part : parts) {
        for (std::size_t row = 0; row < part.rows; ++row)
          assign_value(whole.archetype->stored[column], whole.at(column, next++), part.at(column, row));
      }
    }
    return whole;
  }

  ValueReader& values_;
  FrameReader& in_;
  TypeTable& types_;
  Store& store_;
  ComponentNames names_;
  std::map<const TypeDescription*, Migration> migrations_;
};

}  // namespace

TypeId ComponentNames::find(const std::string& name) const {
  const auto [first, last] = types_.equal_range(name);
  if (first != last && std::next(first) == last) return first->second;
  for (auto entry = first; entry != last; ++entry) {
    const TypeId type = entry->second;
    const auto uses_it = [type](const System& system) {
      return std::ranges::count(system.uses(), type, &Use::type) > 0;
    };
    if (engine_.store().types.named(type->name()) == type || std::ranges::any_of(engine_.schedule().systems(), uses_it))
      return type;
  }
  return nullptr;
}

EntityImage read_entities(ValueReader& values, TypeTable& types, Engine& engine) {
  return EntityReader(values, types, engine).read();
}

}  // namespace tw::detail
