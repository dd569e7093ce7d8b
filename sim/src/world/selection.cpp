#include "world/selection.hpp"

#include <tickwork/runtime/jobs.hpp>

namespace tw::detail {
namespace {

bool admits(const Term& term, Table& table) {
  if (!is_per_entity(term.role) || term.role == Role::optional_read || term.role == Role::optional_write) return true;
  return (table.find(term.type) != nullptr) != (term.role == Role::without);
}

}  // namespace

void Selection::refresh() {
  if (first_column_.size() != store_.tables().size()) match_tables();
  size_ = chunk_count_ = 0;
  owns_all_ = false;
  for (Match& match : matches_) {
    match.first_row = std::exchange(size_, size_ + match.table->size());
    match.first_chunk = std::exchange(chunk_count_, chunk_count_ + match.table->chunk_count());
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (match.columns[i] && writes_column(terms_[i].role)) match.columns[i]->mark_changed();
    }
  }
}

void Selection::match_tables() {
  matches_.clear();
  first_column_.assign(store_.tables().size(), nullptr);
  for (Table* table : store_.ordered_tables()) {
    if (!std::ranges::all_of(terms_, [table](const Term& term) { return admits(term, *table); })) continue;
    Match& match = matches_.emplace_back(Match{table, {}});
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (terms_[i].role < Role::with) match.columns[i] = table->find(terms_[i].type);
    }
    first_column_[table->index()] = match.columns[0];
  }
}

void Selection::visit(std::size_t chunk, FunctionRef<void(Call&)> body) {
  const Match& match = *std::prev(std::ranges::upper_bound(matches_, chunk, {}, &Match::first_chunk));
  chunk -= match.first_chunk;
  Call call{.rows = match.table->chunk_size(chunk), .first_row = match.first_row + chunk * chunk_rows};
  std::array<BlockRef, max_parameters> replacements;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    TableColumn* column = match.columns[i];
    if (!column) continue;
    if (terms_[i].role == Role::write || terms_[i].role == Role::optional_write) {
      call.out[i] = column->edit(chunk, call.rows);
      continue;
    }
    call.in[i] = column->cells()[chunk].to->bytes;
    if (terms_[i].role == Role::replace) {
      __builtin_prefetch(call.in[i]);  // The system may never read it, and `replace` will.
      replacements[i] = column->spare();
      call.out[i] = replacements[i]->bytes;
    }
  }
  body(call);
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (replacements[i]) match.columns[i]->replace(chunk, call.rows, std::move(replacements[i]));
  }
}

const void* Selection::find(Entity entity) const {
  const auto [table, row] = store_.locate(entity);
  const TableColumn* column = table ? first_column_[table->index()] : nullptr;
  return column ? column->at(row) : nullptr;
}

void* Selection::edit(Entity entity) {
  const auto [table, row] = store_.locate(entity);
  TableColumn* column = table ? first_column_[table->index()] : nullptr;
  if (!column) return nullptr;
  if (!owns_all_) column->edit(row / chunk_rows, table->rows_beside(row));
  return const_cast<std::byte*>(column->at(row));
}

void Selection::own_all() {
  jobs_->parallel_for(chunk_count_, [this](std::size_t chunk) { visit(chunk, [](Call&) {}); });
  owns_all_ = true;
}

void Selection::prefetch(Entity sooner, Entity later) const {
  store_.prefetch_slot(later);
  __builtin_prefetch(find(sooner), 1);
}

}  // namespace tw::detail
