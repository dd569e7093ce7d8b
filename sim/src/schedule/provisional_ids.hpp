#pragma once

#include <unordered_map>
#include <vector>

#include <tickwork/runtime/detail/layout.hpp>

#include "schedule/context.hpp"

namespace tw::detail {

/// Puts real ids in place of those that `Commands::spawn` gave out.
///
/// A real id depends on all the spawns before it, which a parallel system cannot know. So the system gets a provisional
/// id, and once the commands are applied, that id is replaced wherever the tick can have written it. In a type whose
/// fields are not known, it is recognised by its 64 bits. A tick in which no system asks for an id pays nothing.
class ProvisionalIds {
 public:
  bool empty() const { return real_.empty(); }
  void set(Entity provisional, Entity real);
  const Entity* find(Entity provisional) const;
  void clear();

  void replace_in(Values& values) const;

  /// Replaces ids in components, resources, pending reactions, notices and jobs.
  void replace_everywhere_else(Context& context);

 private:
  static bool may_hold_ids(const TypeDescription& type) { return type.traits.has_entities || type.traits.has_opaque; }

  const Entity* real_id_at(const std::byte* bytes) const;

  /// Calls `found(place, real)` for each id among the bytes. Returns whether there was one.
  bool search(std::span<const std::byte> bytes, FunctionRef<void(std::size_t, Entity)> found) const;
  bool replace_in(std::span<std::byte> bytes) const;

  // These take `count` values that lie `stride` bytes apart, so that they can go through a column field by field.
  bool is_in(const TypeDescription& type, const std::byte* values, std::size_t count, std::size_t stride) const;
  void replace_in(const TypeDescription& type, std::byte* values, std::size_t count, std::size_t stride) const;

  bool is_in(const Elements& elements) const;
  void replace_in_components(Entities& entities, Jobs& jobs);
  void replace_in(const Resource& resource) const;
  void replace_in(Effects& effects) const;

  std::unordered_map<std::uint64_t, Entity> real_;
  // The sorted versions of the blocks after the last search, which hold no provisional ids.
  std::vector<std::uint64_t> clean_versions_;
};

}  // namespace tw::detail
