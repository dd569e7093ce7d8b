#include "files/state_walk.hpp"

#include <algorithm>

#include <tickwork/runtime/reflection.hpp>

namespace tw::detail {
namespace {

void walk_table(FrameReader& in, TypeTable& types, StateVisitor& visitor) {
  StoredTableHead head = read_table_head(in, types);
  head.components.insert(head.components.begin(), &describe<Entity>());
  visitor.on_table(head.components.size());
  for (std::size_t column = 0; column < head.components.size(); ++column) {
    const TypeDescription& type = *head.components[column];
    for (std::size_t first = 0; first < head.rows; first += chunk_rows) {
      const std::size_t rows = std::min(chunk_rows, head.rows - first);
      visitor.on_chunk(column, {&type, rows, read_chunk(in, type, rows)});
    }
  }
}

}  // namespace

void walk_state(FrameReader& in, const Progress& progress, TypeTable& types, StateVisitor& visitor) {
  visitor.on_ids(read_ids(in));
  for (std::size_t left = in.get_count(1); left > 0; --left) walk_table(in, types, visitor);
  for (std::size_t left = in.get_count(1); left > 0; --left) visitor.on_resource(read_stored_resource(in, types));
  for (std::size_t left = in.get_count(1); left > 0; --left) visitor.on_inbox(read_stored_inbox(in, types));
  for (std::size_t left = count_since_format_2(in); left > 0; --left) {
    const std::int64_t due = read_due_tick(in, progress);
    visitor.on_due_job(due, read_stored_result(in, types));
  }
}

}  // namespace tw::detail
