// The trees of fields that a window has unfolded.
#pragma once

#include <tickwork/runtime/detail/inspector_service.hpp>
#include <tickwork/sim/inspector.hpp>

namespace tw::detail {

/// The rows for the world as it is now.
FieldRows rows_of(const Inspector& inspector, const InspectorView& view);

struct SteppedRows {
  FieldRows rows{};
  std::vector<TickStep> steps{};  ///< Every step of the tick.
};

/// The rows after one step, or after the last if the tick has fewer steps. Rows that the step changed are marked.
SteppedRows rows_after_step(const Inspector& inspector, const InspectorView& view, StepPlace place);

}  // namespace tw::detail
