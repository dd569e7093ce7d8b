#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "bench/comparison.hpp"
#include "bench/scaling.hpp"
#include "common/machine.hpp"

namespace bench {

std::string to_json(const std::vector<Scaling>& results) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const Scaling& result : results) {
    for (const Scaling::Row& row : result.rows) {
      list.push_back({{"scene", result.scene},
                      {"objects", result.objects},
                      {"simd", tw::to_string(result.simd)},
                      {"threads", row.threads},
                      {"ms_per_tick", row.ms.median},
                      {"ms_quartiles", {row.ms.low, row.ms.high}},
                      {"updates_per_second", row.updates_per_second},
                      {"speed_up", row.speed_up},
                      {"efficiency", row.efficiency},
                      {"state_hash", fmt::format("{:016x}", row.state_hash)}});
      if (const auto& loop = result.plain_loop) list.back()["plain_loop_ms"] = loop->median;
      if (const auto& share = result.serial_share) list.back()["serial_share"] = *share;
    }
  }
  const nlohmann::ordered_json document{
      {"processor", app::processor_name()}, {"cores", tw::available_threads()}, {"results", list}};
  return document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string to_csv(const std::vector<Scaling>& results) {
  std::string csv =
      "scene,objects,simd,threads,ms_per_tick,updates_per_second,speed_up,efficiency,state_hash,plain_loop_ms\n";
  for (const Scaling& result : results) {
    const std::string plain = result.plain_loop ? fmt::format("{:.6g}", result.plain_loop->median) : "";
    for (const Scaling::Row& row : result.rows) {
      csv += fmt::format("{},{},{},{},{:.6g},{:.0f},{:.3f},{:.3f},{:016x},{}\n", result.scene, result.objects,
                         tw::to_string(result.simd), row.threads, row.ms.median, row.updates_per_second, row.speed_up,
                         row.efficiency, row.state_hash, plain);
    }
  }
  return csv;
}

std::string to_svg(const std::vector<Scaling>& results) {
  std::vector<Comparison> comparisons;
  for (const Scaling& result : results) {
    auto& [title, rows] = comparisons.emplace_back();
    title = fmt::format("A tick of {}, with {} objects", result.scene, result.objects);
    if (result.plain_loop) rows.push_back({"plain loop", *result.plain_loop});
    for (const Scaling::Row& row : result.rows) rows.push_back({threads_text(row.threads), row.ms, true});
  }
  return to_svg(comparisons);
}

}  // namespace bench
