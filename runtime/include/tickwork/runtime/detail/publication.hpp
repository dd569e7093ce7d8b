#pragma once

#include <memory>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

class InspectorService;

/// A snapshot's link to its publisher, which knows what was left out of the snapshot.
class Publication {
 public:
  virtual ~Publication() = default;

  /// Reports that a reader looked for one of the app's own types and did not find it. Any thread.
  virtual void note_miss(TypeId type) const = 0;

  std::weak_ptr<InspectorService> inspector;  ///< Only the ticking thread may lock it.
};

}  // namespace tw::detail
