#pragma once

#include <tickwork/runtime/locator.hpp>

#include "shared/version_stamp.hpp"

namespace tw::detail {

/// Tells whether anything above one chunk of children has moved since it was last asked, which the chunk's own columns
/// do not say.
class AncestorWatch {
 public:
  /// `batch` has `Parent`.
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
  std::optional<Ancestor> last_moved_;  // One that moved last time. While it goes on, no other need be looked at.
  std::vector<Ancestor> ancestors_;     // Each once. Empty while `last_moved_` stands in for them.
  std::vector<Ancestor> before_;
  std::vector<std::pair<std::size_t, std::size_t>> chunks_;  // The batches and chunks that hold `ancestors_`.
  bool all_found_ = false;
  VersionStamp chunk_stamp_;
};

}  // namespace tw::detail
