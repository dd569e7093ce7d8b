#include "world/state_hash.hpp"

#include <xxhash.h>
#include <algorithm>

#include "world/padding.hpp"
#include "world/spread.hpp"

namespace tw::detail {
namespace {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace

void Digests::add(const std::string& part, std::span<const std::byte> bytes) {
  std::uint64_t& hash = parts_[part];
  hash = hash_bytes(bytes, hash);
}

void Digests::add_values(const std::string& part, TypeId type, std::span<const std::byte> values) {
  std::vector<std::byte> scratch;
  add(part, without_padding(type, values, scratch));
}

void Digests::add_store(Store& store, FreeIdHasher& free_ids, Jobs& jobs) {
  const std::string ids = type_id<Entity>->name();
  add_value(ids, std::uint64_t{store.entities.ids().slot_count()});
  parts_[ids] = free_ids.hash(store.entities.ids().free_ids(), parts_[ids]);

  std::vector<std::uint64_t> chunk_hashes;
  for (const Table* table : store.entities.tables().occupied()) {
    for (const Component* component : table->components()) {
      add(ids, std::as_bytes(std::span(component->name())));
      const TypeId type = component->type();
      const TableColumn& column = *component->column_in(table->index());
      chunk_hashes.resize(table->chunk_count());
      spread(jobs, chunk_hashes.size(), 4, [&](std::size_t chunk) {
        std::vector<std::byte> scratch;
        const std::span<const std::byte> values(column.chunks[chunk], table->chunk_size(chunk) * type->size);
        chunk_hashes[chunk] = hash_bytes(without_padding(type, values, scratch));
      });
      add(component->name(), std::as_bytes(std::span(chunk_hashes)));
    }
  }

  for (const Resource& resource : store.resources.all()) {
    if (resource.is_saved()) add(resource.type->name(), resource.to_bytes());
  }
}

std::string differing_parts(const Digests::Parts& a, const Digests::Parts& b) {
  Digests::Parts differing;
  std::ranges::set_symmetric_difference(a, b, std::inserter(differing, differing.end()));
  std::string names;
  for (const auto& part : differing) names += (names.empty() ? "" : ", ") + part.first;
  return names;
}

std::uint64_t Digests::total() const {
  std::uint64_t total = 0;
  for (const auto& [name, hash] : parts_) total = hash_bytes(std::as_bytes(std::span(name)), total ^ hash);
  return total;
}

}  // namespace tw::detail
