#pragma once

#include <mutex>

#include <tickwork/runtime/detail/action_mapper.hpp>

namespace tw {

/// A change makes a new table, so a reader holds the lock only to copy a pointer.
struct Bindings::Shared {
  std::shared_ptr<const detail::BindingTable> read() {
    const std::scoped_lock lock(mutex);
    return table;
  }

  std::mutex mutex;
  std::shared_ptr<const detail::BindingTable> table = std::make_shared<const detail::BindingTable>();
};

}  // namespace tw
