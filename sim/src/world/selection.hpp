#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include <tickwork/runtime/detail/pages.hpp>
#include <tickwork/sim/detail/rows.hpp>

#include "world/entities.hpp"

namespace tw::detail {

/// Whether a term with this role matches a table that has, or lacks, its component.
constexpr bool admits(Role role, bool has) {
  if (!is_per_entity(role) || role == Role::optional_read || role == Role::optional_write) return true;
  return has != (role == Role::without);
}

/// The tables that have rows and match the per-entity terms of a signature, as one sequence of chunks.
class Selection final : public Rows {
 public:
  struct Match {
    Table* table;
    TableColumn* const* columns;  ///< One for each term that has data. Null where an optional one is lacking.
    std::size_t first_chunk = 0;
    std::size_t first_row = 0;
  };

  /// By term: the new blocks of those that have the role `replace`. Most systems have none, and pay for none.
  using Replacements = std::optional<std::array<BlockRef, max_parameters>>;

  /// `simd` is read at each use.
  Selection(Entities& entities, std::span<const Term> terms, Jobs* jobs = nullptr, const Simd* simd = nullptr);

  /// Catches up with the world, which takes no time if no row has come or gone. Call it before each use.
  void refresh();

  /// Like `refresh`, before a use through `Rows`.
  void refresh_for_rows();

  /// Null if the table does not match.
  const Match* match_in(std::uint32_t table) const { return by_table_[table]; }

  // These iterate a system's own entities. Each chunk, which is numbered within its table, is opened once and then
  // closed.

  /// Prefetches what `open` and the first rows will need.
  void prefetch(const Match& match, std::size_t chunk) const;

  /// Points `call`, whose `rows` are set, at a chunk that is made ready for writing.
  void open(const Match& match, std::size_t chunk, Call& call, Replacements& replacements) const;

  /// Installs the replacements. `Call::serial` says that references to them may be kept.
  void close(const Match& match, std::size_t chunk, const Call& call, Replacements& replacements) const;

  /// Narrows a call to the rows from `begin` to `end` among its own.
  void narrow(Call& call, std::size_t begin, std::size_t end) const;

  void visit(std::size_t chunk, FunctionRef<void(Call&)> body) override;
  void visit_in_parallel(FunctionRef<void(Call&)> body) override;

 private:
  /// A term that has data.
  struct Binding {
    std::uint8_t term;
    bool edits;     // Its column is written in place, which a tag's never is.
    bool replaces;  // Its role is `replace`.
    std::uint32_t size;
  };

  void match_tables();
  void count_rows();
  const Match& match_of(std::size_t chunk) const;
  void own(std::size_t chunk) override;

  Entities& entities_;
  std::span<const Term> terms_;
  std::vector<Binding> bindings_;
  bool writes_;
  std::uint64_t occupancy_seen_ = UINT64_MAX;
  std::uint64_t rows_seen_ = UINT64_MAX;
  std::vector<Match> matches_;
  std::vector<TableColumn*> columns_;  // Match by match.
  std::vector<const Match*> by_table_;
  std::vector<Shortcut> shortcut_list_;
  std::vector<std::uint8_t> owned_list_;
  std::array<std::mutex, 16> owning_;
};

inline void Selection::prefetch(const Match& match, std::size_t chunk) const {
  TableColumn* const* next = match.columns;
  for (const Binding binding : bindings_) {
    const TableColumn* column = *next++;
    if (!column) continue;
    prefetch_line(column->chunks[chunk]);
    prefetch_line(column->chunks[chunk] + cache_line);
    if (binding.edits) prefetch_line(column->cells()[chunk].to.get());
  }
}

inline void Selection::open(const Match& match, std::size_t chunk, Call& call, Replacements& replacements) const {
  const std::size_t rows = call.rows;
  call.first_row = match.first_row + chunk * chunk_rows;
  TableColumn* const* next = match.columns;
  for (const Binding binding : bindings_) {
    TableColumn* column = *next++;
    std::byte* bytes = nullptr;
    if (column) bytes = binding.edits ? column->edit(chunk, rows) : column->chunks[chunk];
    call.in[binding.term] = call.out[binding.term] = bytes;
    if (!binding.replaces) continue;
    prefetch_line(bytes);  // The system may never read it, and `replace` will.
    BlockRef& replacement = (replacements ? *replacements : replacements.emplace())[binding.term];
    replacement = column->spare();
    call.out[binding.term] = replacement->bytes;
  }
}

inline void Selection::close(const Match& match, std::size_t chunk, const Call& call,
                             Replacements& replacements) const {
  if (!replacements) return;
  TableColumn* const* next = match.columns;
  for (const Binding binding : bindings_) {
    TableColumn* column = *next++;
    if (binding.replaces) column->replace(chunk, call.rows, std::move((*replacements)[binding.term]), call.serial);
  }
}

}  // namespace tw::detail
