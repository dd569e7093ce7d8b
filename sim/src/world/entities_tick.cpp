// The bookkeeping at the start and the end of a tick, and the occasional release of memory.
#include "world/entities.hpp"

#include "world/parallel_for_batched.hpp"

namespace tw::detail {

void Entities::begin_tick(Jobs& jobs) {
  ticking_ = &jobs;
  snapped_.clear();
  tables_.settle();
  if (!tables_.storage().built_in_written.lower()) return;
  for (Table* table : tables_.occupied()) {
    const std::size_t chunks = table->chunk_count();
    for (TableColumn& column : table->columns()) {
      if (!column.written().lower()) continue;
      parallel_for_batched(jobs, chunks, grain_for_counting(chunks),
                           [&column](std::size_t chunk) { column.forget_blend(chunk); });
    }
  }
}

void Entities::end_tick(Jobs& jobs) {
  tables_.settle();
  if (tables_.storage().built_in_written.up()) {
    for (std::size_t i = 0; i < snapped_.size(); ++i) {
      if (constexpr std::size_t ahead = 16; i + ahead < snapped_.size()) ids_.slots().prefetch(snapped_[i + ahead]);
      if (const auto [table, row] = locate(snapped_[i]); table) table->snap(row);
    }
    for (Table* table : tables_.occupied()) {
      for (TableColumn& column : table->columns()) {
        if (!column.written().up() || !column.may_be_unchanged()) continue;
        parallel_for_batched(jobs, table->chunk_count(), 16,
                             [&](std::size_t chunk) { column.restore_if_unchanged(chunk, table->chunk_size(chunk)); });
      }
    }
  }
  ticking_ = nullptr;
}

void Entities::trim_memory() {
  tables_.trim_memory();
  // Looking for free slots reads them all, so it waits until a good part of them has been freed.
  if (most_entities_ < 2 * size_ || most_entities_ < ids_.slot_count() / 4 || most_entities_ < chunk_rows) return;
  most_entities_ = size_;
  ids_.release_free_slots();
  children_.release_unused();
}

}  // namespace tw::detail
