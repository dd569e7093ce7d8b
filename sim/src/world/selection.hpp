#pragma once

#include <mutex>
#include <vector>

#include <tickwork/sim/detail/term.hpp>

#include "world/entities.hpp"

namespace tw::detail {

/// The tables that match the per-entity ones among some terms, as one run of chunks.
///
/// A chunk that is to be written in place is copied, if others share it, by the first thread to reach it. It then stays
/// where it is until the next `refresh`, so references, nested loops and lookups all see the same memory.
class Selection final : public Rows {
 public:
  /// `simd` is read at each use.
  Selection(Entities& entities, std::span<const Term> terms, Jobs* jobs = nullptr, const Simd* simd = nullptr);

  /// Catches up with the world, and marks the columns that may be written. Call it before each use.
  void refresh();

  /// As `visit`, for terms that may have the role `replace`, and so once for each chunk. A `serial` system may keep
  /// references from one chunk to the next.
  void visit_once(std::size_t chunk, bool serial, FunctionRef<void(Call&)> body);

  std::size_t size() const override { return size_; }
  std::size_t chunk_count() const override { return chunk_count_; }
  void visit(std::size_t chunk, FunctionRef<void(Call&)> body) override;
  const void* find(Entity entity) const override;
  void* edit(Entity entity) override;
  void own_all() override;
  void prefetch(Entity sooner, Entity later) const override;
  Jobs& jobs() const override { return *jobs_; }
  Simd simd() const override { return *simd_; }

 private:
  struct Match {
    Table* table;
    std::array<TableColumn*, max_parameters> columns;  // By term; null where there is no data.
    std::size_t first_chunk = 0;
    std::size_t first_row = 0;
  };

  /// What a lookup needs of a table.
  struct Shortcut {
    TableColumn* column = nullptr;  // Of the first term; null if the table does not match.
    std::size_t first_chunk = 0;
  };

  void match_tables();
  const Match& match_of(std::size_t chunk) const;
  Call call_for(const Match& match, std::size_t chunk) const;
  void edit_columns(const Match& match, std::size_t chunk) const;
  void own(std::size_t chunk);

  Entities& entities_;
  std::span<const Term> terms_;
  Jobs* jobs_;
  const Simd* simd_;
  bool writes_;
  std::vector<Match> matches_;
  std::vector<Shortcut> shortcuts_;  // By table.
  std::size_t size_ = 0;
  std::size_t chunk_count_ = 0;
  std::vector<std::uint8_t> owned_;  // By chunk: whether it is ready for writing.
  std::array<std::mutex, 8> owning_;
};

}  // namespace tw::detail
