#include "files/limit_warnings.hpp"

#include "values/limits.hpp"

namespace tw::detail {

bool warn_of_broken_limits(TypeId type, const void* values, std::size_t count, Warnings& warnings) {
  const std::optional<std::string> broken = find_broken_limit(type->description(), values, count);
  if (broken) warnings.give("this program will refuse a file that it has written: " + *broken, type->name());
  return broken.has_value();
}

void warn_of_broken_limits(const State& state, Warnings& warnings) {
  for (const TableImage& table : state.entities.tables) {
    for (std::size_t column = 0; column < table.archetype->stored.size(); ++column) {
      for (std::size_t chunk = 0; chunk < chunks_for(table.rows); ++chunk) {
        const std::byte* values = table.at(column, chunk * chunk_rows);
        if (warn_of_broken_limits(table.archetype->stored[column], values, table.chunk_size(chunk), warnings)) break;
      }
    }
  }
  for (const auto& [type, value] : state.resources)
    warn_of_broken_limits(value.type(), value.data(), value.size(), warnings);
  for (const State::Unread& unread : state.unread)
    warn_of_broken_limits(unread.events.type(), unread.events.data(), unread.events.size(), warnings);
}

}  // namespace tw::detail
