#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bench/scaling.hpp"
#include "common/machine.hpp"

namespace bench {
namespace {

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped +=
        letter == '&' || letter == '<' || letter == '>' ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return escaped;
}

}  // namespace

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
      if (result.plain_loop) list.back()["plain_loop_ms"] = result.plain_loop->median;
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

/// A bar for each row, as long as its tick, with each scene on a scale of its own.
std::string to_svg(const std::vector<Scaling>& results) {
  constexpr double longest_bar = 400;
  std::string body;
  int y = 24;
  const auto text = [&](int x, std::string_view attributes, std::string_view words) {
    body += fmt::format("<text x='{}' y='{}' {}>{}</text>\n", x, y, attributes, xml_text(words));
  };
  text(12, "font-weight='bold'", fmt::format("Milliseconds a tick on {} (shorter is faster)", app::processor_name()));
  for (const Scaling& result : results) {
    double slowest = result.plain_loop.value_or(Measure{}).median;
    for (const Scaling::Row& row : result.rows) slowest = std::max(slowest, row.ms.median);
    const auto bar = [&](const std::string& label, double ms, std::string_view fill) {
      y += 22;
      const double width = longest_bar * ms / slowest;
      body += fmt::format("<rect x='110' y='{}' width='{:.1f}' height='16' fill='{}'/>\n", y - 13, width, fill);
      text(102, "text-anchor='end'", label);
      text(116 + static_cast<int>(width), "", fmt::format("{:.3g}", ms));
    };
    y += 34;
    text(12, "", fmt::format("{}, {} objects", result.scene, result.objects));
    if (result.plain_loop) bar("plain loop", result.plain_loop->median, "#a0a4ab");
    for (const Scaling::Row& row : result.rows) {
      bar(fmt::format("{} thread{}", row.threads, row.threads == 1 ? "" : "s"), row.ms.median, "#2f6fde");
    }
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='680' height='{}' font-family='sans-serif' font-size='13'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{}</svg>\n",
      y + 18, body);
}

}  // namespace bench
