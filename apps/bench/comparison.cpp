#include "bench/comparison.hpp"

#include <fmt/format.h>

#include "common/machine.hpp"

namespace bench {
namespace {

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    const bool special = letter == '&' || letter == '<' || letter == '>';
    escaped += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return escaped;
}

}  // namespace

Comparison compare(const std::string& title, const NamedContenders& entries, tw::Duration budget,
                   const std::stop_token& stop) {
  std::vector<Contender> contenders;
  for (const auto& entry : entries) contenders.push_back(entry.second);
  const std::vector<Measure> measures = measure(title, contenders, budget, stop);

  Comparison comparison{title, {}};
  fmt::print("\n{}\n{:<36} {:>10} {:>22} {:>9}\n", title, "", "ms", "quartiles", "ratio");
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& [name, ms, ours] = comparison.rows.emplace_back(
        Comparison::Row{entries[i].first, measures[i], entries[i].first.starts_with("Tickwork")});
    fmt::print("{:<36} {:>10.4g} {:>22} {:>9.3g}\n", name, ms.median, ms.quartiles(), ms.median / measures[0].median);
  }
  return comparison;
}

std::string to_svg(const std::vector<Comparison>& comparisons) {
  constexpr int bars_start = 260;
  constexpr double longest_bar = 400;
  std::string body;
  int y = 24;
  const auto text = [&](int x, std::string_view attributes, std::string_view words) {
    body += fmt::format("<text x='{}' y='{}' {}>{}</text>\n", x, y, attributes, xml_text(words));
  };

  text(12, "font-weight='bold'", fmt::format("Milliseconds on {} (shorter is faster)", app::processor_name()));
  for (const auto& [title, rows] : comparisons) {
    const double slowest =
        std::ranges::max(rows, {}, [](const Comparison::Row& row) { return row.ms.median; }).ms.median;
    y += 34;
    text(12, "font-weight='bold'", title);
    for (const auto& [name, ms, ours] : rows) {
      y += 22;
      const double width = longest_bar * ms.median / slowest;
      body += fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='16' fill='{}'/>\n", bars_start, y - 13, width,
                          ours ? "#2f6fde" : "#a0a4ab");
      text(bars_start - 8, "text-anchor='end'", name);
      text(bars_start + 6 + static_cast<int>(width), "", fmt::format("{:.3g}", ms.median));
    }
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='740' height='{}' font-family='sans-serif' font-size='13'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{}</svg>\n",
      y + 18, body);
}

std::string threads_text(int threads) { return fmt::format("{} thread{}", threads, threads == 1 ? "" : "s"); }

}  // namespace bench
