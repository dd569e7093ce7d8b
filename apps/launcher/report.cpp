#include "launcher/report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/machine.hpp"

namespace app {
namespace {

double milliseconds(tw::Duration duration) { return std::chrono::duration<double, std::milli>(duration).count(); }

double per_second(std::int64_t count, tw::Duration time) {
  return time > tw::Duration{} ? static_cast<double>(count) / tw::to_seconds(time) : 0;
}

/// In a match, the waits for players at the start and at the end are left out.
double ticks_per_second(const tw::RunReport& run) {
  return per_second(run.ticks, run.network ? run.network->played : run.elapsed);
}

nlohmann::ordered_json to_json(const tw::Timing& timing) {
  return {{"p50", milliseconds(timing.p50)}, {"p99", milliseconds(timing.p99)}, {"max", milliseconds(timing.max)}};
}

}  // namespace

std::string json_report(const ReportFields& first, tw::Simulation& sim, const tw::RunReport& run,
                        const tw::Viewer* viewer) {
  const int threads_used = sim.jobs().threads_used();  // Before hashing, which runs jobs too.
  const tw::NetworkStatus network = run.network.value_or(tw::NetworkStatus{});
  nlohmann::ordered_json report;
  for (const auto& field : first) std::visit([&](auto value) { report[field.first] = value; }, field.second);
  const nlohmann::ordered_json figures{{"tick", sim.moment().tick},
                                       {"ticks", run.ticks},
                                       {"frames", run.frames},
                                       {"seconds", tw::to_seconds(run.elapsed)},
                                       {"ticks_per_second", ticks_per_second(run)},
                                       {"frames_per_second", per_second(run.frames, run.elapsed)},
                                       {"threads", sim.threads()},
                                       {"threads_used", threads_used},
                                       {"simd", tw::to_string(sim.simd())},
                                       {"tick_ms", to_json(run.tick_time)},
                                       {"frame_ms", to_json(run.frame_time)},
                                       {"dropped_ms", milliseconds(run.dropped)},
                                       {"redrawn_fraction", viewer ? viewer->redrawn_fraction() : 0},
                                       {"rollbacks", network.rollbacks},
                                       {"max_rollback_depth", network.max_rollback_depth},
                                       {"ping_ms", milliseconds(network.ping)},
                                       {"packet_loss", network.loss},
                                       {"bytes_sent", network.bytes_sent},
                                       {"bytes_received", network.bytes_received},
                                       {"peak_memory_bytes", peak_memory()},
                                       {"gl_renderer", viewer ? viewer->gl_renderer() : ""},
                                       {"state_hash", fmt::format("{:016x}", sim.state_hash())}};
  report.update(figures);
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string summary(tw::Simulation& sim, const tw::RunReport& run) {
  return fmt::format("{} ticks and {} frames in {:.2f} s: {:.1f} and {:.1f} a second; state {:016x}\n", run.ticks,
                     run.frames, tw::to_seconds(run.elapsed), ticks_per_second(run),
                     per_second(run.frames, run.elapsed), sim.state_hash());
}

}  // namespace app
