#pragma once

#include <utility>
#include <vector>

#include <tickwork/sim/detail/resource.hpp>

namespace tw::detail {

/// Notices changes that are made to a world between ticks. No input stands for those, so history and recordings must
/// keep the state that they lead to.
class EditWatch {
 public:
  void note_change() { changed_ = true; }

  /// The resource has been handed out, perhaps only to be read.
  void note_access(const Resource& resource);

  /// Begins to watch afresh. Watching a resource costs a copy, so it is done only when asked for.
  void start();

  /// Stops watching, and returns whether anything changed.
  bool stop();

 private:
  bool watching_ = false;
  bool changed_ = false;
  std::vector<std::pair<Resource, Bytes>> accessed_;
};

}  // namespace tw::detail
