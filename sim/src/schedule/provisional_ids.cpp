#include "schedule/provisional_ids.hpp"

#include <algorithm>
#include <bit>

#include "world/parallel_for_batched.hpp"

namespace tw::detail {

void ProvisionalIds::set(Entity provisional, Entity real) { real_[std::bit_cast<std::uint64_t>(provisional)] = real; }

const Entity* ProvisionalIds::find(Entity provisional) const {
  const auto found = real_.find(std::bit_cast<std::uint64_t>(provisional));
  return found == real_.end() ? nullptr : &found->second;
}

void ProvisionalIds::clear() {
  if (!real_.empty()) real_ = decltype(real_)();
}

void ProvisionalIds::replace_in(Values& values) const {
  if (!values.empty()) replace_in(values.type()->description(), values.data(), values.size(), values.stride());
}

void ProvisionalIds::replace_everywhere_else(Context& context) {
  replace_in_components(context.store.entities, context.jobs);
  context.store.entities.reactions().for_each_copy([this](Values& copies) { replace_in(copies); });
  for (const Resource& resource : context.store.resources.all()) replace_in(resource);
  replace_in(context.effects);
}

inline const Entity* ProvisionalIds::real_id_at(const std::byte* bytes) const {
  const auto id = unpack<Entity>(bytes);
  return is_provisional(id) ? find(id) : nullptr;
}

bool ProvisionalIds::search(std::span<const std::byte> bytes, FunctionRef<void(std::size_t, Entity)> found) const {
  bool any = false;
  for (std::size_t at = 0; at + sizeof(Entity) <= bytes.size(); ++at) {
    if (const Entity* real = real_id_at(&bytes[at])) {
      found(at, *real);
      any = true;
    }
  }
  return any;
}

bool ProvisionalIds::replace_in(std::span<std::byte> bytes) const {
  return search(bytes, [bytes](std::size_t at, Entity real) { pack(&bytes[at], real); });
}

bool ProvisionalIds::is_in(const TypeDescription& type, const std::byte* values, std::size_t count,
                           std::size_t stride) const {
  if (!may_hold_ids(type)) return false;
  const std::byte* end = values + count * stride;
  if (type.kind == TypeKind::structure) {
    const auto is_in_field = [&](const FieldDescription& field) {
      return is_in(*field.type, values + field.offset, count, stride);
    };
    return std::ranges::any_of(type.fields, is_in_field);
  }
  for (const std::byte* value = values; value != end; value += stride) {
    if (type.kind == TypeKind::entity) {
      if (real_id_at(value)) return true;
    } else if (type.kind == TypeKind::opaque) {
      if (search({value, type.size}, [](std::size_t, Entity) {})) return true;
    } else if (is_in(elements_of(type, value))) {
      return true;
    }
  }
  return false;
}

bool ProvisionalIds::is_in(const Elements& elements) const {
  return elements.count > 0 && is_in(*elements.type, elements.at(0), elements.count, elements.type->size);
}

void ProvisionalIds::replace_in(const TypeDescription& type, std::byte* values, std::size_t count,
                                std::size_t stride) const {
  if (!may_hold_ids(type)) return;
  for (const FieldDescription& field : type.fields) replace_in(*field.type, values + field.offset, count, stride);
  for (std::byte* value = values; type.kind != TypeKind::structure && value != values + count * stride;
       value += stride) {
    if (type.kind == TypeKind::entity) {
      if (const Entity* real = real_id_at(value)) pack(value, *real);
    } else if (type.kind == TypeKind::opaque) {
      replace_in({value, type.size});
    } else if (const Elements elements = elements_of(type, value);
               is_in(elements)) {  // Editing a list ends its sharing.
      void* first = type.traits.container ? type.traits.container->edit(value) : value;
      replace_in(*elements.type, static_cast<std::byte*>(first), elements.count, elements.type->size);
    }
  }
}

/// Reads only the blocks that have been written since the last search.
void ProvisionalIds::replace_in_components(Entities& entities, Jobs& jobs) {
  struct Chunk {
    TableColumn* column;
    std::size_t index;
    std::size_t rows;

    std::uint64_t version() const { return column->cells()[index].to->version; }
  };
  std::vector<Chunk> chunks;
  for (Table* table : entities.tables().occupied()) {
    for (TableColumn& column : table->columns().subspan(1)) {
      if (!may_hold_ids(column.type()->description())) continue;
      for (std::size_t i = 0; i < table->chunk_count(); ++i) chunks.push_back({&column, i, table->chunk_size(i)});
    }
  }
  parallel_for_batched(jobs, chunks.size(), 8, [&](std::size_t i) {
    const auto [column, index, rows] = chunks[i];
    const TypeDescription& type = column->type()->description();
    if (std::ranges::binary_search(clean_versions_, chunks[i].version())) return;
    if (is_in(type, column->chunks[index], rows, type.size))
      replace_in(type, column->edit(index, rows), rows, type.size);
  });
  clean_versions_.resize(chunks.size());
  std::ranges::transform(chunks, clean_versions_.begin(), &Chunk::version);
  std::ranges::sort(clean_versions_);
}

void ProvisionalIds::replace_in(const Resource& resource) const {
  auto* object = static_cast<std::byte*>(resource.object.get());
  if (resource.type->clear_padding || resource.type->lifecycle) {
    replace_in(resource.type->description(), object, 1, resource.type->description().size);
  } else if (resource.is_saved()) {
    if (Bytes bytes = resource.save(object); replace_in(bytes)) resource.load(object, bytes);
  }
}

void ProvisionalIds::replace_in(Effects& effects) const {
  const MessageList notices = std::exchange(effects.notices, {});
  for (std::size_t i = 0; i < notices.size(); ++i) {
    Values notice(notices[i].type(), notices[i].bytes());
    replace_in(notice);
    effects.notices.push_back({notice.type(), notice.data()});
  }
  for (auto& [request, system] : effects.jobs) {
    // After a correction the same provisional id may stand for another entity, and the job then differs.
    search(request.captures, [&job = request](std::size_t at, Entity real) {
      pack(&job.captures[at], real);
      if (job.key) job.key = mix(*job.key ^ std::bit_cast<std::uint64_t>(real));
    });
  }
}

}  // namespace tw::detail
