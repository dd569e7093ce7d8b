// The trees of fields that a window has unfolded.
#pragma once

#include <tickwork/runtime/detail/inspector_service.hpp>
#include <tickwork/sim/inspector.hpp>

namespace tw::detail {

/// As the world is now.
FieldRows rows_of(const Inspector& inspector, const InspectorView& view);

struct SteppedRows {
  FieldRows rows{};
  std::vector<TickStep> steps{};  ///< All of the tick's.
};

/// As one step left them, or the last if the tick has fewer. Those that it changed are marked.
SteppedRows rows_after_step(const Inspector& inspector, const InspectorView& view, StepPlace place);

}  // namespace tw::detail
