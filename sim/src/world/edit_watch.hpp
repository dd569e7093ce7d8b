#pragma once

#include <vector>

#include "world/resources.hpp"

namespace tw::detail {

/// Notices changes that are made to a world between ticks. No input reproduces them, so history and recordings must
/// keep the state that they lead to.
///
/// Entities change only through calls, which say so. An app may keep a reference to a resource and write through it at
/// any time, so resources are compared with copies.
class EditWatch {
 public:
  explicit EditWatch(const Resources& resources) : resources_(resources) {}

  void note_change() { entities_changed_ = true; }
  bool entities_changed() const { return entities_changed_; }

  /// Takes the current world as the baseline.
  void reset();

  /// Whether anything has changed since the last reset. A new resource is a change.
  bool anything_changed() const;

 private:
  const Resources& resources_;
  bool entities_changed_ = false;
  std::vector<Values> copies_;  // One for each resource.
};

}  // namespace tw::detail
