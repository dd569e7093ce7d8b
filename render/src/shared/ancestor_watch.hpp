#pragma once

#include <tickwork/runtime/locator.hpp>

#include "shared/version_stamp.hpp"

namespace tw::detail {

/// Detects whether any ancestor of one chunk of children has moved since the last call. The chunk's own columns do not
/// show that.
class AncestorWatch {
 public:
  /// `batch` must have the `Parent` component.
  bool changed(const Snapshot& snapshot, const Batch& batch, std::size_t chunk, float alpha, Locator& locator);

 private:
  struct Ancestor {
    Entity entity;
    Entity parent;
    Pose local;

    bool operator==(const Ancestor& other) const;
  };

  struct Source {
    const Snapshot& snapshot;
    float alpha;
    Locator& locator;
  };

  bool is_still_moving(const Source& source);
  bool chunks_changed(const Source& source);
  void collect_ancestors(const Source& source, std::span<const Parent> parents);

  VersionStamp parents_;
  // An ancestor that moved last time. While it keeps moving, no other needs checking.
  std::optional<Ancestor> last_moved_;
  std::vector<Ancestor> ancestors_;  // Each ancestor, once. Empty while `last_moved_` keeps moving.
  std::vector<Ancestor> before_;
  std::vector<std::pair<std::size_t, std::size_t>> chunks_;  // The batches and chunks that hold `ancestors_`.
  bool all_found_ = false;
  VersionStamp chunk_stamp_;
};

}  // namespace tw::detail
