#include "files/value_reader.hpp"

#include <algorithm>

#include "files/excerpt.hpp"
#include "values/difference.hpp"

namespace tw::detail {

bool ValueReader::drops(const std::string& name) {
  if (std::ranges::count(options_.drop, name) == 0) return false;
  add_once(report_.dropped, name);
  return true;
}

Migration ValueReader::migration(const TypeDescription& stored, TypeId type) {
  const std::optional<std::string> found = exact_ && in_.version() >= 2 && stored.kind != TypeKind::opaque
                                               ? difference(stored, type->description(), type->name(), Likeness::exact)
                                               : std::nullopt;
  if (found) in_.refuse("was recorded with other types: " + one_line(*found) + ". Use the build that recorded it");
  try {
    return {planner_, stored, type};
  } catch (const Unloadable& error) {
    refuse(error);
  }
}

void ValueReader::read(const Migration& migration, std::span<const std::byte> bytes, std::byte* values,
                       std::size_t count) const {
  try {
    migration.read(bytes, values, count, [this](std::size_t memory) { in_.claim(memory); });
  } catch (const Unloadable& error) {
    refuse(error);
  }
}

Values ValueReader::read(const Migration& migration, std::span<const std::byte> bytes, std::size_t count) const {
  Values values(migration.type());
  in_.claim(count * values.stride());
  read(migration, bytes, values.extend(count), count);
  return values;
}

void ValueReader::refuse(const Unloadable& error) const { in_.refuse("cannot be loaded: " + one_line(error.what())); }

}  // namespace tw::detail
