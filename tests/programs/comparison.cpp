#include "programs/comparison.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/inspection.hpp>

namespace tw::test {
namespace {

template <class T>
void compare_component(Entity entity, const T* found, const T* expected) {
  if (found && expected ? digest(*found) == digest(*expected) : found == expected) return;
  throw Error(fmt::format("entity {} differs in {}", to_string(entity), detail::type_id<T>->name()));
}

template <class... Components>
struct RowComparison {
  static void compare(const Simulation& sim, model::Row& row) {
    (compare_component(row.id, sim.find<Components>(row.id), row.find<Components>()), ...);
  }
  static void compare(const Batch& batch, std::size_t chunk, std::size_t at, model::Row& row) {
    const auto cell = [at](const auto& column) { return column ? &column.to[at] : nullptr; };
    (compare_component(row.id, cell(batch.column<Components>(chunk)), row.find<Components>()), ...);
  }
};

}  // namespace

void require(bool holds, std::string_view what) {
  if (!holds) throw Error(fmt::format("it is not so that {}", what));
}

void compare(Simulation& sim, model::State& state) {
  require(sim.moment() == state.moment, "the time is right");
  const std::vector<model::Row*> rows = state.world.rows();
  std::vector<Entity> ids;
  sim.each([&](Entity entity) { ids.push_back(entity); });
  require(std::ranges::equal(ids, rows, {}, {}, &model::Row::id), "the same entities live, in the same order");
  for (model::Row* row : rows) AllComponents<RowComparison>::compare(sim, *row);
}

void compare(const Snapshot& snapshot, model::State& state) {
  require(snapshot.tick() == state.moment.tick, "a snapshot is of its tick");
  require(snapshot.resource<Total>()->value == state.world.total.value, "a snapshot has the resource");
  std::map<Entity, model::Row*> shown;
  for (model::Row* row : state.world.rows()) {
    if (row->find<Position>() || row->find<Color>() || row->find<Sphere>() || row->find<Hp>() || row->find<Parent>() ||
        row->find<Hidden>() || row->find<Bag>())
      shown[row->id] = row;
  }
  require(snapshot.size() == shown.size(), "a snapshot has every entity that shows");
  for (const Batch& batch : snapshot.batches()) {
    for (std::size_t chunk = 0; chunk < batch.chunk_count(); ++chunk) {
      const Column<Position> positions = batch.column<Position>(chunk);
      for (std::size_t at = 0; at < batch.chunk_size(chunk); ++at) {
        model::Row& row = *shown.at(batch.column<Entity>(chunk).to[at]);
        RowComparison<Position, Color, Sphere, Hp, Parent, Bag>::compare(batch, chunk, at, row);
        require(!positions || positions.from[at] == row.earlier, "a blend starts where the entity was");
      }
    }
  }
}

}  // namespace tw::test
