#include "overlay/inspector/series_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "overlay/inspector/widgets.hpp"

namespace tw::detail {
namespace {

using Samples = std::span<const std::optional<double>>;

struct SampleRange {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  bool has_non_finite = false;  // A NaN or an infinity.

  bool has_numbers() const { return low <= high; }
};

SampleRange range_of(Samples samples) {
  SampleRange range;
  for (const std::optional<double>& sample : samples) {
    if (!sample) continue;
    const bool is_non_finite = !std::isfinite(*sample);
    range = is_non_finite
                ? SampleRange{range.low, range.high, true}
                : SampleRange{std::min(range.low, *sample), std::max(range.high, *sample), range.has_non_finite};
  }
  return range;
}

/// Each column of points covers the values of all its ticks and the one before, so that no spike is lost.
void draw_curve(Samples samples, const SampleRange& whole, ImVec2 corner, ImVec2 size) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto y_of = [&](double value) {
    // Halved, so that the widest range does not overflow.
    const double share = whole.high > whole.low ? (value / 2 - whole.low / 2) / (whole.high / 2 - whole.low / 2) : 0.5;
    return corner.y + 2 + (size.y - 5) * static_cast<float>(1 - share);
  };
  const auto columns = static_cast<std::size_t>(size.x);
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t first = (column == 0 ? 0 : column - 1) * samples.size() / columns;
    const std::size_t end = std::max(column * samples.size() / columns + 1, (column + 1) * samples.size() / columns);
    const SampleRange range = range_of(samples.subspan(first, end - first));
    const float x = corner.x + static_cast<float>(column);
    if (range.has_non_finite)
      canvas.AddRectFilled({x, corner.y}, {x + 1, corner.y + size.y}, IM_COL32(150, 50, 45, 255));
    if (range.has_numbers())
      canvas.AddRectFilled({x, y_of(range.high)}, {x + 1, y_of(range.low) + 1}, ImGui::GetColorU32(accent_color));
  }
}

}  // namespace

std::optional<std::int64_t> show_plot(const FieldSeries& series, std::int64_t present) {
  const Samples samples = series.values;
  if (samples.empty()) return std::nullopt;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 10.0F), 4 * ImGui::GetFontSize());
  ImGui::InvisibleButton("plot", size);
  const bool clicked = ImGui::IsItemActive();
  const auto count = static_cast<double>(samples.size());
  const double under_mouse = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x * count, 0.0, count - 1);
  const std::int64_t index = clicked || ImGui::IsItemHovered()
                                 ? static_cast<std::int64_t>(under_mouse)
                                 : std::clamp<std::int64_t>(present - series.first_tick, 0, std::ssize(samples) - 1);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const SampleRange whole = range_of(samples);
  canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, IM_COL32(30, 36, 50, 255));
  draw_curve(samples, whole, corner, size);
  const auto x =
      static_cast<float>(corner.x + (size.x - 1) * (static_cast<double>(present - series.first_tick) + 0.5) / count);
  canvas.AddRectFilled({x, corner.y}, {x + 1, corner.y + size.y}, ImGui::GetColorU32(changed_color));

  const std::optional<double> value = samples[index];
  std::string caption =
      fmt::format("tick {}: {}", series.first_tick + index, value ? fmt::format("{:.7g}", *value) : "none");
  if (whole.has_numbers()) caption += fmt::format("   from {:.4g} to {:.4g}", whole.low, whole.high);
  show_text(caption, dim_color());
  return clicked ? std::optional(series.first_tick + index) : std::nullopt;
}

}  // namespace tw::detail
