#pragma once

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/inspection.hpp>

namespace tw::detail {

class System;

/// A part of a tick that has just ended. `ChangeSource::commands` with no system is the step that replaces provisional
/// ids.
struct StepDone {
  ChangeSource source;
  const System* system = nullptr;
  bool idle = false;  ///< The system did not run, or left no command.

  bool replaced_ids() const { return source == ChangeSource::commands && system == nullptr; }
};

/// An observer may read the world, because nothing else runs during the call.
using StepObserver = FunctionRef<void(const StepDone&)>;

}  // namespace tw::detail
