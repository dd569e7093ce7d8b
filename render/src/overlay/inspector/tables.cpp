#include "overlay/inspector/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "overlay/inspector/widgets.hpp"

namespace tw::detail {
namespace {

constexpr std::size_t max_archetypes_shown = 500;

/// The columns that have a weight share what the others leave.
bool begin_table(const char* name, std::initializer_list<std::pair<const char*, float>> columns) {
  if (!ImGui::BeginTable(name, static_cast<int>(columns.size()), ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY))
    return false;
  for (const auto& [title, weight] : columns)
    ImGui::TableSetupColumn(title, weight > 0 ? ImGuiTableColumnFlags_WidthStretch : ImGuiTableColumnFlags_WidthFixed,
                            weight);
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableHeadersRow();
  return true;
}

std::string memory_text(std::size_t bytes) {
  if (bytes < 10'240) return fmt::format("{} B", bytes);
  return bytes < 10'485'760 ? fmt::format("{} KiB", bytes >> 10) : fmt::format("{} MiB", bytes >> 20);
}

}  // namespace

void show_systems(const InspectorReport& report, std::string_view stepped) {
  if (!begin_table("systems", {{"system", 2}, {"entities", 0}, {"ms", 0}, {"why not", 3}})) return;
  for (const SystemStatus& system : report.systems) {
    const ImVec4 usual = system.ran ? ImGui::GetStyle().Colors[ImGuiCol_Text] : dim_color();
    ImGui::TableNextColumn();
    show_wrapped(printable(system.name), system.name == stepped ? changed_color : usual);
    ImGui::TableNextColumn();
    show_text(system.entities ? std::to_string(*system.entities) : "-", usual);
    ImGui::TableNextColumn();
    show_text(system.time ? fmt::format("{:.3f}", to_seconds(*system.time) * 1000) : "-", usual);
    ImGui::TableNextColumn();
    if (!system.idle_reason.empty()) show_wrapped(system.idle_reason);
    if (!system.skip_reason.empty())
      show_wrapped(fmt::format("skips {}: {}", to_string(report.view.entity), system.skip_reason), accent_color);
  }
  ImGui::EndTable();
}

std::optional<std::string> show_archetypes(std::span<const ArchetypeStatus> archetypes) {
  std::vector<const ArchetypeStatus*> largest;
  ArchetypeStatus total;
  for (const ArchetypeStatus& archetype : archetypes) {
    largest.push_back(&archetype);
    total.entities += archetype.entities;
    total.bytes += archetype.bytes;
  }
  // Archetypes of equal size keep their order, so that rows do not change places.
  std::ranges::sort(largest, {}, [](const ArchetypeStatus* each) { return std::pair(~each->bytes, each); });
  largest.resize(std::min(largest.size(), max_archetypes_shown));
  show_text(fmt::format("{} archetypes, {} entities, {}", archetypes.size(), total.entities, memory_text(total.bytes)));

  std::optional<std::string> search;
  if (!begin_table("archetypes", {{"components", 1}, {"entities", 0}, {"memory", 0}})) return search;
  for (const ArchetypeStatus* archetype : largest) {
    ImGui::TableNextColumn();
    show_wrapped(archetype->components.empty() ? "none"
                                               : printable(fmt::format("{}", fmt::join(archetype->components, ", "))));
    if (ImGui::IsItemClicked()) search = fmt::format("{}", fmt::join(archetype->components, " "));
    ImGui::TableNextColumn();
    show_text(std::to_string(archetype->entities));
    ImGui::TableNextColumn();
    show_text(memory_text(archetype->bytes));
  }
  ImGui::EndTable();
  return search;
}

}  // namespace tw::detail
