#include <fmt/format.h>

#include <algorithm>

#include "overlay/inspector/field_panel.hpp"
#include "overlay/inspector/findings.hpp"
#include "overlay/inspector/tables.hpp"
#include "overlay/inspector/widgets.hpp"
#include "overlay/inspector_window.hpp"

namespace tw::detail {
namespace {

std::string label_of(const EntitySearchResult& match) {
  constexpr std::size_t longest_name = 60;
  return to_string(match.entity) + (match.name.empty() ? "" : ' ' + printable(match.name.substr(0, longest_name)));
}

class ImGuiInspector final : public InspectorWindow {
 public:
  void show_switch(const Frame& frame) override {
    if (!inspector_behind(frame).expired()) ImGui::Checkbox("inspector", &open_);
  }

  bool is_open() const override { return open_; }
  bool takes_mouse() const override { return open_ && takes_mouse_; }
  Entity selected() const override { return link_.view.entity; }
  void disconnect(Loop* loop) override {
    link_.close(loop);
    answers_seen_ = 0;
  }

  void select(Entity entity) override {
    if (!entity) return;
    if (link_.view.entity && entity != link_.view.entity) earlier_.push_back(link_.view.entity);
    link_.view.entity = entity;
    if (!link_.view.systems) wanted_tab_ = Tab::entity;
  }

  bool receive() override {
    if (!link_.receive()) return false;
    const InspectorAnswer& answer = link_.report().answer;
    if (std::exchange(answers_seen_, answer.serial) == answer.serial || answer.changes.empty()) return true;
    const FieldPath& field = answer.changes.back().field;
    select(field.entity);
    wanted_tab_ = field.entity ? Tab::entity : Tab::resources;
    fields_.reveal(field);
    return true;
  }

  void show(Loop* loop, const Frame& frame) override {
    constexpr float margin = 10;
    const ImVec2 picture = ImGui::GetIO().DisplaySize;
    const ImVec2 size(std::min(35 * ImGui::GetFontSize(), picture.x), std::max(picture.y - 2 * margin, 100.0F));
    // The user may move and size it, until the picture changes its size.
    const glm::vec2 placed_in = std::exchange(picture_size_, {picture.x, picture.y});
    const ImGuiCond when = placed_in == picture_size_ ? ImGuiCond_Appearing : ImGuiCond_Always;
    ImGui::SetNextWindowPos({picture.x - margin - size.x, margin}, when);
    ImGui::SetNextWindowSize(size, when);
    if (ImGui::Begin("Inspector", &open_, ImGuiWindowFlags_NoScrollbar)) show_contents(loop);
    ImGui::End();
    if (loop && open_) link_.request(*loop, frame);
  }

 private:
  using Kind = InspectorQuestion::Kind;
  enum class Tab { entity, resources, systems, archetypes };

  bool has_history() const { return link_.report().no_history_reason.empty(); }

  /// The parts have fixed heights, so that no button moves as answers come.
  void show_contents(Loop* loop) {
    time_.show(loop);
    show_tools();
    constexpr float share_of_findings = 0.3F;
    const float actions = FieldPanel::action_lines * ImGui::GetFrameHeightWithSpacing();
    ImGui::BeginChild("tabs", {0, -actions - share_of_findings * ImGui::GetContentRegionAvail().y});
    show_tabs();
    ImGui::EndChild();
    ImGui::Separator();
    fields_.show_actions();
    ImGui::Separator();
    ImGui::BeginChild("findings");
    show_findings(link_, time_, loop);
    ImGui::EndChild();
  }

  void show_tools() {
    std::vector<FieldWatch>& breakpoints = link_.view.breakpoints;
    const FieldWatch any_nan{.trigger = WatchTrigger::becomes_nan};
    if (button_in_row("First NaN")) link_.send(InspectorQuestion{Kind::first_nan});
    if (button_in_row("Pause at a NaN", std::ranges::count(breakpoints, any_nan) == 0)) breakpoints.push_back(any_nan);
    if (button_in_row("Undo edit", !link_.report().in_match)) link_.send(UndoEdit{});
    ImGui::Checkbox("Take the mouse", &takes_mouse_);
  }

  void show_tabs() {
    const std::optional<Tab> wanted = std::exchange(wanted_tab_, std::nullopt);
    const auto tab = [wanted](const char* title, Tab which, const auto& show) {
      if (!ImGui::BeginTabItem(title, nullptr, wanted == which ? ImGuiTabItemFlags_SetSelected : 0)) return false;
      show();
      ImGui::EndTabItem();
      return true;
    };
    if (!ImGui::BeginTabBar("tabs")) return;
    const InspectorReport& report = link_.report();
    const TickStep* step = time_.step_shown();
    tab("Entity", Tab::entity, [this] { show_entity(); });
    tab("Resources", Tab::resources, [&] { select(fields_.show_tree({}, report.rows.resources)); });
    link_.view.systems = tab("Systems", Tab::systems, [&] { show_systems(report, step ? step->system : ""); });
    link_.view.archetypes = tab("Archetypes", Tab::archetypes, [&] {
      if (const std::optional<std::string> search = show_archetypes(report.archetypes)) search_for(*search);
    });
    ImGui::EndTabBar();
  }

  void search_for(std::string_view words) {
    fill_box(search_, words);
    wanted_tab_ = Tab::entity;
  }

  void show_entity() {
    show_search();
    const InspectorReport& report = link_.report();
    const Entity entity = report.view.entity;
    if (!entity) {
      show_wrapped("Click an object, or search for one.", dim_color());
      return;
    }
    if (button_in_row("Back", !earlier_.empty())) {
      link_.view.entity = earlier_.back();
      earlier_.pop_back();
    }
    if (button_in_row("Who spawned it?", has_history())) link_.send(InspectorQuestion{Kind::who_spawned, {entity}});
    if (button_in_row("Who despawned it?", has_history())) link_.send(InspectorQuestion{Kind::who_despawned, {entity}});
    show_text(report.rows.entity ? label_of(*report.rows.entity) : to_string(entity) + " is not alive", accent_color);
    select(fields_.show_tree(entity, report.rows.components));
  }

  void show_search() {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Search by id, name or component", search_.data(), search_.size());
    link_.view.search = search_.data();
    if (link_.view.search.empty()) return;

    const std::vector<EntitySearchResult>& matches = link_.report().matches;
    ImGui::BeginChild("matches", {0, 4.5F * ImGui::GetTextLineHeightWithSpacing()});
    for (const EntitySearchResult& match : matches) {
      ImGui::PushID(static_cast<int>(match.entity.index));
      if (ImGui::Selectable("##match", match.entity == link_.view.entity)) select(match.entity);
      ImGui::SameLine();
      show_text(label_of(match));
      ImGui::PopID();
    }
    if (matches.empty()) show_text("No entity matches.", dim_color());
    if (matches.size() == InspectorView::max_matches) show_text("There may be more: add a word.", dim_color());
    ImGui::EndChild();
  }

  InspectorLink link_;
  TimeBar time_{link_};
  FieldPanel fields_{link_};
  glm::vec2 picture_size_{0, 0};
  bool open_ = false;
  bool takes_mouse_ = true;
  std::optional<Tab> wanted_tab_;
  std::vector<Entity> earlier_;  // The entities that were selected before, for the Back button.
  std::array<char, 512> search_{};
  std::uint64_t answers_seen_ = 0;
};

}  // namespace

std::unique_ptr<InspectorWindow> make_inspector_window() { return std::make_unique<ImGuiInspector>(); }

}  // namespace tw::detail
