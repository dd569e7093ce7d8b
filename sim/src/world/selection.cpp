#include "world/selection.hpp"

#include "world/slices.hpp"

namespace tw::detail {

Selection::Selection(Entities& entities, std::span<const Term> terms, Jobs* jobs, const Simd* simd)
    : Rows(jobs, simd),
      entities_(entities),
      terms_(terms),
      writes_(std::ranges::any_of(terms, writes_column, &Term::role)) {
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const auto [role, type, inner] = terms[i];
    if (role >= Role::with) continue;
    const bool replaces = role == Role::replace;
    bindings_.push_back({static_cast<std::uint8_t>(i), writes_column(role) && !replaces && type->size > 0, replaces,
                         static_cast<std::uint32_t>(type->size)});
  }
}

void Selection::refresh() {
  Archetypes& tables = entities_.tables();
  tables.settle();
  if (std::exchange(occupancy_seen_, tables.occupancy_version()) != tables.occupancy_version()) {
    match_tables();
  } else if (rows_seen_ == tables.rows_version()) {
    return;
  }
  rows_seen_ = tables.rows_version();
  count_rows();
}

void Selection::refresh_for_rows() {
  refresh();
  slots_ = entities_.ids().slots();
  if (!writes_) return;
  owned_list_.assign(chunk_count_, 0);
  owned_ = owned_list_.data();
}

void Selection::narrow(Call& call, std::size_t begin, std::size_t end) const {
  call.rows = end - begin;
  call.first_row += begin;
  for (const Binding binding : bindings_) {
    if (!call.in[binding.term]) continue;
    call.in[binding.term] = static_cast<const std::byte*>(call.in[binding.term]) + begin * binding.size;
    call.out[binding.term] = static_cast<std::byte*>(call.out[binding.term]) + begin * binding.size;
  }
}

void Selection::visit(std::size_t chunk, FunctionRef<void(Call&)> body) {
  if (writes_ && !is_owned(chunk)) own(chunk);
  const Match& match = match_of(chunk);
  chunk -= match.first_chunk;
  Call call{.rows = match.table->chunk_size(chunk), .first_row = match.first_row + chunk * chunk_rows};
  TableColumn* const* next = match.columns;
  for (const Binding binding : bindings_) {
    if (const TableColumn* column = *next++) call.in[binding.term] = call.out[binding.term] = column->chunks[chunk];
  }
  body(call);
}

/// If there are few chunks they are cut into slices, because the entities may be costly.
void Selection::visit_in_parallel(FunctionRef<void(Call&)> body) {
  if (size_ == 0) return;
  const std::size_t wanted =
      jobs().threads() == 1 ? 1 : std::min(size_, 16 * static_cast<std::size_t>(jobs().threads()));
  const std::size_t count = (wanted + chunk_count_ - 1) / chunk_count_;  // Slices in each chunk.
  for_ranges(jobs(), chunk_count_ * count, [&](std::size_t begin, std::size_t end) {
    for (std::size_t chunk = begin / count; chunk * count < end; ++chunk) {
      const std::size_t first_slice = std::max(begin, chunk * count) - chunk * count;
      const std::size_t end_slice = std::min(end - chunk * count, count);
      visit(chunk, [&](Call& call) {
        const Slices rows(call.rows, jobs().threads());
        narrow(call, rows.start(first_slice, count), rows.start(end_slice, count));
        body(call);
      });
    }
  });
}

void Selection::match_tables() {
  Archetypes& tables = entities_.tables();
  std::array<const Component*, max_parameters> components{};
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (is_per_entity(terms_[i].role)) components[i] = tables.components().find(terms_[i].type);
  }

  matches_.clear();
  columns_.clear();
  for (Table* table : tables.occupied()) {
    const auto column = [&](std::size_t i) {
      return components[i] ? components[i]->column_in(table->index()) : nullptr;
    };
    std::size_t admitting = 0;
    while (admitting < terms_.size() && admits(terms_[admitting].role, column(admitting) != nullptr)) ++admitting;
    if (admitting < terms_.size()) continue;
    matches_.push_back({table, nullptr});
    for (const Binding binding : bindings_) columns_.push_back(column(binding.term));
  }

  by_table_.assign(tables.index_limit(), nullptr);
  shortcut_list_.assign(tables.index_limit(), {});
  shortcuts_ = shortcut_list_.data();
  for (std::size_t i = 0; i < matches_.size(); ++i) {
    matches_[i].columns = columns_.data() + i * bindings_.size();
    by_table_[matches_[i].table->index()] = &matches_[i];
  }
}

void Selection::count_rows() {
  size_ = chunk_count_ = 0;
  for (Match& match : matches_) {
    match.first_row = std::exchange(size_, size_ + match.table->size());
    match.first_chunk = std::exchange(chunk_count_, chunk_count_ + match.table->chunk_count());
    if (!bindings_.empty()) shortcut_list_[match.table->index()] = {match.columns[0], match.first_chunk};
  }
}

const Selection::Match& Selection::match_of(std::size_t chunk) const {
  return *std::prev(std::ranges::upper_bound(matches_, chunk, {}, &Match::first_chunk));
}

void Selection::own(std::size_t chunk) {
  const std::scoped_lock lock(owning_[chunk % owning_.size()]);
  if (is_owned(chunk)) return;
  const Match& match = match_of(chunk);
  const std::size_t in_table = chunk - match.first_chunk;
  TableColumn* const* next = match.columns;
  for (const Binding binding : bindings_) {
    if (TableColumn* column = *next++; column && binding.edits)
      column->edit(in_table, match.table->chunk_size(in_table));
  }
  std::atomic_ref(owned_[chunk]).store(1, std::memory_order_release);
}

}  // namespace tw::detail
