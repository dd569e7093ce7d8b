#include "world/selection.hpp"

#include <atomic>

#include <tickwork/runtime/jobs.hpp>

namespace tw::detail {
namespace {

bool admits(const Term& term, Table& table) {
  if (!is_per_entity(term.role) || term.role == Role::optional_read || term.role == Role::optional_write) return true;
  return (table.find(term.type) != nullptr) != (term.role == Role::without);
}

bool writes_in_place(const Term& term) { return term.role == Role::write || term.role == Role::optional_write; }

}  // namespace

Selection::Selection(Entities& entities, std::span<const Term> terms, Jobs* jobs, const Simd* simd)
    : entities_(entities),
      terms_(terms),
      jobs_(jobs),
      simd_(simd),
      writes_(std::ranges::any_of(terms, writes_column, &Term::role)) {}

void Selection::refresh() {
  if (shortcuts_.size() != entities_.tables().all().size()) match_tables();
  size_ = chunk_count_ = 0;
  for (Match& match : matches_) {
    match.first_row = std::exchange(size_, size_ + match.table->size());
    match.first_chunk = std::exchange(chunk_count_, chunk_count_ + match.table->chunk_count());
    shortcuts_[match.table->index()] = {match.columns[0], match.first_chunk};
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (match.columns[i] && writes_column(terms_[i].role)) match.columns[i]->mark_changed();
    }
  }
  if (writes_) owned_.assign(chunk_count_, 0);
}

void Selection::visit_once(std::size_t chunk, bool serial, FunctionRef<void(Call&)> body) {
  const Match& match = match_of(chunk);
  chunk -= match.first_chunk;
  edit_columns(match, chunk);
  Call call = call_for(match, chunk);
  call.serial = serial;
  std::array<BlockRef, max_parameters> replacements;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (terms_[i].role != Role::replace) continue;
    __builtin_prefetch(call.in[i]);  // The system may never read it, and `holds` will.
    replacements[i] = match.columns[i]->spare();
    call.out[i] = replacements[i]->bytes;
  }
  body(call);

  // A block that came out the same is dropped: now, while it is in the cache, unless references to it may be kept.
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (!replacements[i]) continue;
    TableColumn& column = *match.columns[i];
    if (serial) column.keep_original(chunk);
    if (serial || !column.holds(chunk, call.rows, *replacements[i])) column.replace(chunk, std::move(replacements[i]));
  }
}

void Selection::visit(std::size_t chunk, FunctionRef<void(Call&)> body) {
  if (writes_) own(chunk);
  const Match& match = match_of(chunk);
  Call call = call_for(match, chunk - match.first_chunk);
  body(call);
}

const void* Selection::find(Entity entity) const {
  const EntityIndex::Slot* slot = entities_.ids().find(entity);
  const TableColumn* column = slot ? shortcuts_[slot->table].column : nullptr;
  return column ? column->at(slot->row) : nullptr;
}

void* Selection::edit(Entity entity) {
  const EntityIndex::Slot* slot = entities_.ids().find(entity);
  const auto [column, first_chunk] = slot ? shortcuts_[slot->table] : Shortcut{};
  if (!column) return nullptr;
  own(first_chunk + slot->row / chunk_rows);
  return const_cast<std::byte*>(column->at(slot->row));
}

void Selection::own_all() {
  jobs_->parallel_for(chunk_count_, [this](std::size_t chunk) { own(chunk); });
}

void Selection::prefetch(Entity sooner, Entity later) const {
  entities_.ids().prefetch(later);
  __builtin_prefetch(find(sooner), 1);
}

void Selection::match_tables() {
  matches_.clear();
  shortcuts_.assign(entities_.tables().all().size(), {});
  for (Table* table : entities_.tables().in_order()) {
    if (!std::ranges::all_of(terms_, [table](const Term& term) { return admits(term, *table); })) continue;
    Match& match = matches_.emplace_back(Match{table, {}});
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (terms_[i].role < Role::with) match.columns[i] = table->find(terms_[i].type);
    }
  }
}

const Selection::Match& Selection::match_of(std::size_t chunk) const {
  return *std::prev(std::ranges::upper_bound(matches_, chunk, {}, &Match::first_chunk));
}

/// Here and in `edit_columns`, `chunk` is counted within the table.
Call Selection::call_for(const Match& match, std::size_t chunk) const {
  Call call{.rows = match.table->chunk_size(chunk), .first_row = match.first_row + chunk * chunk_rows};
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (!match.columns[i]) continue;
    std::byte* bytes = match.columns[i]->cells()[chunk].to->bytes;
    if (writes_in_place(terms_[i])) {
      call.out[i] = bytes;
    } else {
      call.in[i] = bytes;
    }
  }
  return call;
}

void Selection::edit_columns(const Match& match, std::size_t chunk) const {
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (match.columns[i] && writes_in_place(terms_[i])) match.columns[i]->edit(chunk, match.table->chunk_size(chunk));
  }
}

void Selection::own(std::size_t chunk) {
  // Acquire pairs with the release below: whoever sees the flag sees the new blocks.
  const std::atomic_ref owned(owned_[chunk]);
  if (owned.load(std::memory_order_acquire) != 0) return;
  const std::scoped_lock lock(owning_[chunk % owning_.size()]);
  if (owned.load(std::memory_order_relaxed) != 0) return;
  const Match& match = match_of(chunk);
  edit_columns(match, chunk - match.first_chunk);
  owned.store(1, std::memory_order_release);
}

}  // namespace tw::detail
