#pragma once

#include <vector>

#include <tickwork/sim/detail/term.hpp>

#include "world/store.hpp"

namespace tw::detail {

/// The tables that match the per-entity ones among some terms, as one run of chunks.
class Selection final : public Rows {
 public:
  Selection(Store& store, std::span<const Term> terms, Jobs* jobs, Simd simd)
      : store_(store), terms_(terms), jobs_(jobs), simd_(simd) {}

  /// Catches up with the world, and marks the columns that may be written. Call it before each use.
  void refresh();

  std::size_t size() const override { return size_; }
  std::size_t chunk_count() const override { return chunk_count_; }
  void visit(std::size_t chunk, FunctionRef<void(Call&)> body) override;
  const void* find(Entity entity) const override;
  void* edit(Entity entity) override;
  void own_all() override;
  void prefetch(Entity sooner, Entity later) const override;
  Jobs& jobs() const override { return *jobs_; }
  Simd simd() const override { return simd_; }

 private:
  struct Match {
    Table* table;
    std::array<TableColumn*, max_parameters> columns;  // By term; null where there is no data.
    std::size_t first_chunk = 0;
    std::size_t first_row = 0;
  };

  void match_tables();

  Store& store_;
  std::span<const Term> terms_;
  Jobs* jobs_;
  Simd simd_;
  std::vector<Match> matches_;
  std::vector<TableColumn*> first_column_;  // By table; null where it does not match.
  std::size_t size_ = 0;
  std::size_t chunk_count_ = 0;
  bool owns_all_ = false;
};

}  // namespace tw::detail
