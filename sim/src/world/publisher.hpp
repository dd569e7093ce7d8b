#pragma once

#include <tickwork/runtime/detail/snapshot_pool.hpp>
#include <tickwork/runtime/jobs.hpp>

#include "warnings.hpp"
#include "world/correction_smoother.hpp"
#include "world/store.hpp"

namespace tw::detail {

/// Makes snapshots of a store, one batch for each table that has something to show. It copies no component: a snapshot
/// takes a share in the blocks, and a recycled one is touched only where a table has changed since it was last filled.
class Publisher {
 public:
  /// Each snapshot carries `notices`, so that a loop can find them.
  Publisher(Store& store, std::shared_ptr<NoticeQueue> notices, std::shared_ptr<Warnings> warnings);

  /// Makes each snapshot carry the inspector, so that a viewer can find it.
  void set_inspector(std::weak_ptr<InspectorService> inspector);

  /// Publishes a component or a resource that is not published anyway.
  void include(TypeId type);

  /// `length` is that of the tick which led to `moment`.
  SnapshotRef publish(Moment moment, Duration length, Jobs& jobs);

  CorrectionSmoother& smoother() { return smoother_; }

 private:
  /// What goes into one batch. A table keeps its batch for as long as it has rows, which spares a display's caches.
  struct Source {
    std::uint64_t serial = 0;  // The table's serial number, or zero if the batch is vacant.
    std::uint32_t table = 0;   // The table's index.
    std::vector<TypeId> types{};
    std::vector<TableColumn*> columns{};  // For a tag, the column of ids.
    std::uint64_t stamp = 0;              // When it last changed.
  };

  void renew_publication();
  void assign_batches();
  bool shows(const Component* component) const;
  Source source_of(const Table& table);
  void fill(BatchData& batch, const Source& source, Jobs& jobs) const;
  void copy_resources(SnapshotData& data) const;

  Store& store_;
  std::shared_ptr<NoticeQueue> notices_;
  SnapshotPool pool_;
  CorrectionSmoother smoother_;
  std::shared_ptr<Warnings> warnings_;
  std::vector<TypeId> included_;
  std::weak_ptr<InspectorService> inspector_;
  std::shared_ptr<const Publication> publication_;
  std::vector<Source> sources_;
  std::uint64_t occupancy_seen_ = UINT64_MAX;
  std::uint64_t stamp_ = 0;
};

}  // namespace tw::detail
