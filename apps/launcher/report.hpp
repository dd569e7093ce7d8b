// The report and the summary at the end of a run. docs/command-line.md describes the fields.
#pragma once

#include <variant>

#include <tickwork/render/viewer.hpp>
#include <tickwork/sim.hpp>

namespace app {

/// A program's own fields, by name.
using ReportFields = std::vector<std::pair<std::string, std::variant<std::uint64_t, std::string_view>>>;

/// The JSON of `--report`. `viewer` is null with no display.
std::string json_report(const ReportFields& first, tw::Simulation& sim, const tw::RunReport& run,
                        const tw::Viewer* viewer);

/// The line for a reader at the terminal.
std::string summary(tw::Simulation& sim, const tw::RunReport& run);

}  // namespace app
