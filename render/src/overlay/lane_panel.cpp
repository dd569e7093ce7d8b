#include "overlay/lane_panel.hpp"

#include <imgui.h>

#include <algorithm>

namespace tw::detail {
namespace {

constexpr int max_lanes = 16;

ImU32 color_of(const ZoneRecord& zone) {
  if (zone.kind == ZoneKind::wait) return IM_COL32(38, 42, 54, 255);
  return ImColor::HSV(static_cast<float>(std::hash<std::string_view>()(zone.name) % 360) / 360, 0.55F, 0.62F);
}

}  // namespace

void LanePanel::show() {
  if (!has_profiler || !ImGui::CollapsingHeader("Lanes")) {
    hide();
    return;
  }
  find_latest_tick();
  if (in_tick_.empty()) {
    ImGui::TextDisabled("waiting for a tick");
    return;
  }

  ImGui::Text("tick %lld took %.3f ms", static_cast<long long>(tick_.number),
              to_seconds(tick_.end - tick_.begin) * 1000);
  auto first = in_tick_.begin();
  for (int lane = 0; lane < max_lanes && first != in_tick_.end(); ++lane) {
    const auto last = std::ranges::upper_bound(in_tick_, first->thread, {}, &ZoneRecord::thread);
    show_lane({std::exchange(first, last), last});
  }
}

void LanePanel::find_latest_tick() {
  if (!reader_) reader_.emplace();
  recent_.clear();
  const ZoneRecord* latest = nullptr;
  reader_->read([this](const ZoneRecord& zone) {
    if (!is_note(zone.kind) && zone.kind != ZoneKind::gpu) recent_.push_back(zone);
  });
  for (const ZoneRecord& zone : recent_) {
    if (zone.kind == ZoneKind::tick && (!latest || zone.end > latest->end)) latest = &zone;
  }
  if (!latest) return;

  tick_ = *latest;
  std::erase_if(recent_, [this](const ZoneRecord& zone) { return zone.end <= tick_.begin || zone.begin >= tick_.end; });
  std::ranges::sort(recent_, {}, [](const ZoneRecord& zone) { return std::pair(zone.thread, zone.depth); });
  std::swap(in_tick_, recent_);
}

void LanePanel::show_lane(std::span<const ZoneRecord> zones) const {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(13 * ImGui::GetFontSize(), ImGui::GetTextLineHeight() + 2);
  ImGui::Dummy(size);
  const bool pointed_at = ImGui::IsItemHovered();
  ImGui::SameLine();
  ImGui::TextUnformatted(zones.front().thread_name);

  const auto x_of = [&](Duration time) {
    const double share = to_seconds(time - tick_.begin) / to_seconds(tick_.end - tick_.begin);
    return corner.x + size.x * std::clamp(static_cast<float>(share), 0.0F, 1.0F);
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ZoneRecord* pointed = nullptr;
  for (const ZoneRecord& zone : zones) {
    const ImVec4 box(x_of(zone.begin), corner.y, x_of(zone.end), corner.y + size.y);
    if (box.z - box.x < 0.5F) continue;
    canvas.AddRectFilled({box.x, box.y}, {box.z, box.w}, color_of(zone));
    if (zone.kind != ZoneKind::wait && ImGui::CalcTextSize(zone.name).x < box.z - box.x)
      canvas.AddText({box.x + 1, box.y + 1}, IM_COL32_WHITE, zone.name);
    if (pointed_at && ImGui::GetMousePos().x >= box.x && ImGui::GetMousePos().x < box.z) pointed = &zone;
  }
  if (pointed) ImGui::Text("%.24s %.3f ms", pointed->name, to_seconds(pointed->end - pointed->begin) * 1000);
}

}  // namespace tw::detail
