#pragma once

#include "world/store.hpp"

namespace tw::detail {

/// Puts a store in a phase for as long as it lives.
class PhaseScope {
 public:
  PhaseScope(Store& store, Phase phase) : store_(store), outer_(std::exchange(store.phase, phase)) {}
  PhaseScope(const PhaseScope&) = delete;
  PhaseScope& operator=(const PhaseScope&) = delete;
  ~PhaseScope() { store_.phase = outer_; }

 private:
  Store& store_;
  Phase outer_;
};

}  // namespace tw::detail
