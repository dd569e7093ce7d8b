#pragma once

#include <tickwork/runtime/detail/snapshot_pool.hpp>
#include <tickwork/runtime/jobs.hpp>

#include "world/store.hpp"

namespace tw::detail {

/// Makes snapshots of a store, one batch for each table. It copies no component: a snapshot takes a share in the
/// blocks, and a recycled one is touched only where a table has changed since it was last filled.
class Publisher {
 public:
  /// Its snapshots lead a loop to `notices`.
  Publisher(Store& store, std::shared_ptr<NoticeQueue> notices)
      : store_(store), notices_(std::move(notices)), pool_(store.pool) {}

  /// Publishes a component or a resource that is not published anyway.
  void include(TypeId type);

  /// `length` is that of the tick which led to `moment`.
  SnapshotRef publish(Moment moment, Duration length, Jobs& jobs);

 private:
  struct Layout {
    std::vector<TypeId> types;  // Empty if the table has nothing to show.
    std::vector<TableColumn*> columns;
    std::uint64_t stamp = 0;  // When it last changed.
  };

  Layout layout_of(Table& table) const;
  static void fill(BatchData& batch, const Layout& layout, const Table& table, Jobs& jobs);
  void copy_resources(SnapshotData& data) const;

  Store& store_;
  std::shared_ptr<NoticeQueue> notices_;
  SnapshotPool pool_;
  std::vector<TypeId> included_;
  std::vector<Layout> layouts_;  // By table.
  std::uint64_t stamp_ = 0;
};

}  // namespace tw::detail
