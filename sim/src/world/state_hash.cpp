#include "world/state_hash.hpp"

#include <xxhash.h>
#include <algorithm>
#include <atomic>

#include <tickwork/sim/replica.hpp>

#include "values/encoding.hpp"
#include "world/parallel_for_batched.hpp"

namespace tw::detail {
namespace {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace

void Digests::add(const std::string& part, std::span<const std::byte> bytes) {
  std::uint64_t& hash = parts_[part];
  hash = hash_bytes(bytes, hash);
  bytes_read_ += bytes.size();
}

void Digests::add_values(TypeId type, const void* values, std::size_t count) {
  Bytes scratch;
  add(name_of(type), bytes_of(type, values, count, scratch));
}

void Digests::add_store(Store& store, FreeIdHasher& free_ids, Jobs& jobs) {
  const std::string& ids = type_id<Entity>->name();
  add_value(ids, std::uint64_t{store.entities.ids().slot_count()});
  parts_[ids] = free_ids.hash(store.entities.ids().free_ids(), parts_[ids]);
  for (const Table* table : store.entities.tables().occupied()) add_table(*table, jobs);

  for (const Resource& resource : store.resources.all()) {
    if (!resource.is_saved()) continue;
    if (resource.save) {
      add(name_of(resource.type), resource.save(resource.object.get()));
    } else {
      add_values(resource.type, resource.object.get(), resource.type->size == 0 ? 0 : 1);
    }
  }
}

std::span<const std::byte> Digests::bytes_of(TypeId type, const void* values, std::size_t count, Bytes& scratch) const {
  return format_1_ ? format_1_bytes(type, values, count, scratch)
                   : live_bytes(type->description(), values, count, scratch);
}

void Digests::add_table(const Table& table, Jobs& jobs) {
  std::vector<std::pair<std::string, const Component*>> components;
  for (const Component* component : table.components()) components.emplace_back(name_of(component->type()), component);
  if (format_1_) std::sort(components.begin() + 1, components.end());

  std::vector<std::uint64_t> chunk_hashes(table.chunk_count());
  std::atomic<std::size_t> bytes_read = 0;
  for (const auto& [name, component] : components) {
    add(type_id<Entity>->name(), std::as_bytes(std::span(name)));
    const TypeId type = component->type();
    const TableColumn& column = *component->column_in(table.index());
    parallel_for_batched(jobs, chunk_hashes.size(), 4, [&](std::size_t chunk) {
      Bytes scratch;
      const std::size_t count = type->size == 0 ? 0 : table.chunk_size(chunk);
      const std::span bytes = bytes_of(type, column.chunks[chunk], count, scratch);
      chunk_hashes[chunk] = hash_bytes(bytes);
      bytes_read += bytes.size();
    });
    add(name, std::as_bytes(std::span(chunk_hashes)));
  }
  bytes_read_ += bytes_read;
}

std::uint64_t Digests::total() const {
  std::uint64_t total = 0;
  for (const auto& [name, hash] : parts_) total = hash_bytes(std::as_bytes(std::span(name)), total ^ hash);
  return total;
}

}  // namespace tw::detail

std::string tw::differing_hashes(const detail::Digests::Parts& a, const detail::Digests::Parts& b) {
  detail::Digests::Parts differing;
  std::ranges::set_symmetric_difference(a, b, std::inserter(differing, differing.end()));
  std::string names;
  for (const auto& part : differing) names += (names.empty() ? "" : ", ") + part.first;
  return names;
}
