#pragma once

#include <tickwork/runtime/detail/function_ref.hpp>
#include <tickwork/runtime/inspection.hpp>

namespace tw::detail {

class System;

/// A part of a tick that has just ended. Commands of no system stand for the replacing of provisional ids.
struct StepDone {
  Writer writer;
  const System* system = nullptr;
  bool idle = false;  ///< The system did not run, or left no command.

  bool replaced_ids() const { return writer == Writer::commands && system == nullptr; }
};

/// It may read the world, as nothing else runs meanwhile.
using StepObserver = FunctionRef<void(const StepDone&)>;

}  // namespace tw::detail
