#include "files/state_codec.hpp"
#include "world/padding.hpp"

namespace tw::detail {
namespace {

void write_table(ByteSink& out, const TableImage& image) {
  const std::span<const TypeId> types = image.archetype->types;
  out.put_count(types.size() - 1);
  for (const TypeId type : types.subspan(1)) {
    out.put_text(type->name());
    out.put_count(type->size);
  }
  out.put_count(image.rows);
  Bytes scratch;
  const std::span<const TypeId> stored = image.archetype->stored;
  for (std::size_t column = 0; column < stored.size(); ++column) {
    for (std::size_t chunk = 0; chunk < chunks_for(image.rows); ++chunk) {
      const std::span values(image.column(column)[chunk].to->bytes, image.chunk_size(chunk) * stored[column]->size);
      out.write(without_padding(stored[column], values, scratch));
    }
  }
}

}  // namespace

void write_state(ByteSink& out, const State& state) {
  out.put(state.progress.moment.tick);
  out.put(state.progress.moment.time.count());
  out.put(state.progress.rate);
  out.put(state.progress.seed);

  out.put_count(state.entities.slot_count);
  out.put_count(state.entities.free_ids.size());
  for (const std::span<const Entity> ids : state.entities.free_ids.pieces()) out.write(std::as_bytes(ids));
  out.put_count(state.entities.tables.size());
  for (const TableImage& table : state.entities.tables) write_table(out, table);

  out.put_count(state.resources.size());
  for (const auto& [type, bytes] : state.resources) {
    out.put_text(type->name());
    out.put_sized(bytes);
  }

  out.put_count(state.unread.size());
  Bytes scratch;
  for (const auto& [system, type, events] : state.unread) {
    out.put_text(system);
    out.put_text(type->name());
    out.put_count(type->size);
    out.put_sized(without_padding(type, events, scratch));
  }
}

}  // namespace tw::detail
