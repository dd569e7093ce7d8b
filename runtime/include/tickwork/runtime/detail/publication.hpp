#pragma once

#include <memory>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

class InspectorService;

/// Stands for the publisher of a snapshot, which knows what it leaves out.
class Publication {
 public:
  virtual ~Publication() = default;

  /// A reader has looked for a type of the app's own in vain. Any thread.
  virtual void note_miss(TypeId type) const = 0;

  std::weak_ptr<InspectorService> inspector;  ///< Only the ticking thread may lock it.
};

}  // namespace tw::detail
