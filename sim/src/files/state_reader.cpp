// A checksum shows only that a file is as it was written, so nothing that it says is trusted.
#include <fmt/format.h>
#include <cmath>
#include <set>

#include "files/file_header.hpp"
#include "files/state_codec.hpp"

namespace tw::detail {
namespace {

/// Indices that are neither in use nor free, because their four billion generations are used up.
constexpr std::size_t max_retired_ids = std::size_t{1} << 20;

/// Leaves a century for either to grow without overflowing.
constexpr std::int64_t max_tick_or_time = std::int64_t{1} << 62;

/// About what a table spends on each of its columns, however few rows it has.
constexpr std::size_t bytes_per_column = 512;

class StateReader {
 public:
  StateReader(FrameReader& in, Engine& engine) : in_(in), engine_(engine) {}

  State read() {
    in_.reset_claims();
    State state{read_progress(), read_entities()};
    for (std::size_t left = in_.get_count(1); left > 0; --left) add_resource(state.resources);
    for (std::size_t left = in_.get_count(1); left > 0; --left) state.unread.push_back(read_unread());
    return state;
  }

 private:
  Progress read_progress() {
    const Moment moment{in_.get<std::int64_t>(), Duration(in_.get<std::int64_t>())};
    for (const std::int64_t value : {moment.tick, moment.time.count()}) {
      if (value < 0 || value > max_tick_or_time) in_.refuse_as_damaged("its time is out of range");
    }
    return {moment, {}, read_rate(in_), in_.get<std::uint64_t>()};
  }

  EntityImage read_entities() {
    EntityImage image;
    image.slot_count = in_.get<std::uint64_t>();
    if (image.slot_count > max_entities) in_.refuse_as_damaged(fmt::format("it claims {} entities", image.slot_count));
    const std::size_t free_count = in_.get_count(sizeof(Entity));
    in_.claim(free_count * sizeof(Entity));
    std::vector<Entity> free_ids(free_count);
    in_.read(std::as_writable_bytes(std::span(free_ids)));

    std::set<std::vector<const void*>> seen;
    for (std::size_t left = in_.get_count(1); left > 0; --left) {
      const std::vector<TypeId>& types = image.tables.emplace_back(read_table()).archetype->types;
      std::vector<const void*> signature(types.size());
      std::ranges::transform(types, signature.begin(), &TypeId::address);
      if (!seen.insert(std::move(signature)).second) in_.refuse_as_damaged("it has a table twice");
    }
    check_ids(image, free_ids);
    image.free_ids = FreeIds(std::move(free_ids));
    image.free_ids.seal();
    return image;
  }

  TableImage read_table() {
    std::vector<TypeId> types{type_id<Entity>};
    std::size_t row_bytes = sizeof(Entity);
    for (std::size_t left = in_.get_count(1); left > 0; --left) {
      const TypeId type = component_named(in_.get_text());
      expect_size(in_, type, in_.get<std::uint64_t>());
      if (std::ranges::count(types, type) > 0) in_.refuse_as_damaged("a table has a component twice");
      types.push_back(type);
      row_bytes += type->size;
    }
    const std::size_t rows = in_.get_count(row_bytes);
    if (rows == 0) in_.refuse_as_damaged("a table is empty");
    const std::size_t chunks = chunks_for(rows);
    const std::size_t block_rows = block_rows_for(rows);
    in_.claim(chunks * block_rows * row_bytes + types.size() * bytes_per_column);

    Store& store = engine_.store();
    TableImage image{store.entities.tables().archetype_of(std::span(types).subspan(1)), rows, block_rows};
    const std::vector<TypeId>& stored = image.archetype->stored;
    image.cells.resize(chunks * stored.size());
    for (const TypeId type : types) {
      if (type->size == 0) continue;
      Cell* cells = &image.cells[(std::ranges::find(stored, type) - stored.begin()) * chunks];
      for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
        cells[chunk].to = store.pool->take(block_rows * type->size);
        in_.read({cells[chunk].to->bytes, image.chunk_size(chunk) * type->size});
      }
    }
    return image;
  }

  TypeId component_named(const std::string& name) {
    const auto [first, last] = components_.equal_range(name);
    if (first == last) in_.refuse(fmt::format("has a component {} that this program lacks", excerpt(name)));
    if (std::next(first) == last) return first->second;
    for (auto type = first; type != last; ++type) {
      if (is_used_here(type->second)) return type->second;
    }
    in_.refuse(fmt::format("has a component {}, and so are several types called: give them each a `stable_name`",
                           excerpt(name)));
  }

  bool is_used_here(TypeId type) {
    const auto uses_it = [type](const System& system) {
      return std::ranges::count(system.uses(), type, &Use::type) > 0;
    };
    return engine_.store().types.named(type->name()) == type ||
           std::ranges::any_of(engine_.schedule().systems(), uses_it);
  }

  void check_ids(const EntityImage& image, std::span<const Entity> free_ids) {
    std::size_t ids = free_ids.size();
    for (const TableImage& table : image.tables) ids += table.rows;
    if (image.slot_count > ids + max_retired_ids)
      in_.refuse_as_damaged(fmt::format("it claims {} entities", image.slot_count));

    std::vector<bool> taken(image.slot_count);
    const auto take = [&](Entity entity) {
      if (!entity || entity.index >= taken.size() || taken[entity.index])
        in_.refuse_as_damaged("an id is out of range, or used twice");
      taken[entity.index] = true;
    };
    std::ranges::for_each(free_ids, take);
    for (const TableImage& table : image.tables) {
      for (std::size_t chunk = 0; chunk < chunks_for(table.rows); ++chunk)
        std::ranges::for_each(table.ids(chunk), take);
    }
  }

  void add_resource(std::vector<State::ResourceValue>& values) {
    const std::string name = in_.get_text();
    const std::vector<Resource>& resources = engine_.store().resources.all();
    const auto found =
        std::ranges::find(resources, name, [](const Resource& resource) { return resource.type->name(); });
    if (found == resources.end() || !found->is_saved()) {
      in_.refuse(fmt::format("has a resource {} that this world lacks: call add_resource first", excerpt(name)));
    }
    if (std::ranges::count(values, found->type, &State::ResourceValue::type) > 0)
      in_.refuse_as_damaged("it has a resource twice");
    values.push_back({found->type, in_.get_sized()});
    if (!found->load) expect_size(in_, found->type, values.back().bytes.size());
  }

  State::Unread read_unread() {
    const std::string reader = in_.get_text();
    const std::string name = in_.get_text();
    in_.claim(sizeof(State::Unread) + reader.size());
    for (System& system : engine_.schedule().systems()) {
      for (const Invocation::Parameter& parameter : system.parameters()) {
        const TypeId type = parameter.term.type;
        if (system.name() != reader || parameter.term.role != Role::events || type->name() != name) continue;
        expect_size(in_, type, in_.get<std::uint64_t>());
        State::Unread unread{reader, type, in_.get_sized()};
        if (unread.events.size() % event_size(type) != 0) in_.refuse_as_damaged("it has part of an event");
        return unread;
      }
    }
    in_.refuse(
        fmt::format("has events {} for a system {}, and no such system takes them", excerpt(name), excerpt(reader)));
  }

  FrameReader& in_;
  Engine& engine_;
  std::multimap<std::string, TypeId> components_ = engine_.store().types.possible_components();
};

}  // namespace

State read_state(FrameReader& in, Engine& engine) { return StateReader(in, engine).read(); }

double read_rate(FrameReader& in) {
  const auto rate = in.get<double>();
  if (std::isnan(rate) || rate < min_rate || rate > max_rate) in.refuse_as_damaged("a tick rate is out of range");
  return rate;
}

void expect_size(const FrameReader& in, TypeId type, std::uint64_t size) {
  if (size == type->size) return;
  in.refuse(fmt::format("has {} bytes for each {}, and this program has {}: use the version that wrote it", size,
                        type->name(), type->size));
}

}  // namespace tw::detail
