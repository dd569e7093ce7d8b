#include "skirmish/display/menu.hpp"

#include <tickwork/render/imgui.hpp>

#include "skirmish/display/hud.hpp"
#include "skirmish/rules/battle.hpp"
#include "skirmish/rules/players.hpp"

namespace skirmish {
namespace {

constexpr const char* save_file = "skirmish.save";
constexpr float rewind_speed = -4;

void begin_window(tw::Stage& stage, const char* name, ImVec2 anchor) {
  const glm::vec2 at = (stage.canvas().size() - 20.0F) * glm::vec2(anchor.x, anchor.y) + 10.0F;
  ImGui::SetNextWindowPos({at.x, at.y}, ImGuiCond_Always, anchor);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
}

}  // namespace

void Menu::update(tw::Stage& stage, bool is_alone, bool is_playing) {
  const bool is_won = stage.resource<Battle>()->is_long_over(stage.frame().snapshot->time() + 3s);
  if (std::exchange(was_won_, is_won) != is_won && !is_replaying()) open_ = is_won;
  if (stage.pressed(tw::Key::escape)) open_ = !open_;
  if (open_) show_buttons(stage, is_alone, is_playing);
  show_outcome(stage);
  if (!is_alone) return;

  if (stage.pressed(tw::Key::space)) paused_ = !paused_;
  if (is_replaying()) show_timeline(stage);
  const tw::LoopStatus status = stage.loop()->status();
  const bool is_at_end = is_replaying() && !status.replaying && status.tick >= status.reach.newest;
  const bool rewinds = stage.held(tw::Key::r);
  // Only a change is passed on, so that a flag or the inspector can steer the loop too.
  const float scale = rewinds ? rewind_speed : speed_;
  if (std::exchange(applied_scale_, scale) != scale) stage.loop()->set_time_scale(scale);
  const bool stands_still = !rewinds && (paused_ || is_at_end || (open_ && !is_won));
  if (std::exchange(applied_pause_, stands_still) != stands_still) stage.loop()->set_paused(stands_still);
  if (rewinds || paused_) draw_caption(stage, 0.3F, rewinds ? "Rewinding" : "Paused", {.size = 32});
}

void Menu::show_buttons(tw::Stage& stage, bool is_alone, bool is_playing) {
  const auto button = [this](const char* label) {
    const bool clicked = ImGui::Button(label, {220, 30});
    open_ = open_ && !clicked;
    return clicked;
  };
  begin_window(stage, "Menu", {0.5F, 0.5F});
  button("Resume");
  if (is_playing && !is_replaying() && button("Rematch")) {
    stage.post(Vote::rematch);
    paused_ = false;
  }
  if (button("Save")) use_file(stage, std::string("Saved as ") + save_file, [sim = sim_] { sim->save(save_file); });
  if (is_alone && !is_replaying()) {
    if (button("Load")) use_file(stage, std::string("Loaded ") + save_file, [sim = sim_] { sim->load(save_file); });
    if (button("Watch the replay")) {
      watching_ = true;
      paused_ = false;
      stage.loop()->seek(0);
    }
  }
  if (button("Quit")) stage.loop()->stop();
  ImGui::End();
}

void Menu::show_timeline(tw::Stage& stage) {
  tw::LoopStatus status = stage.loop()->status();
  const tw::TickRange range = recording_.value_or(status.reach);
  const auto seconds = static_cast<int>(static_cast<double>(status.tick) / tick_rate);
  begin_window(stage, "Timeline", {1, 1});
  ImGui::SetNextItemWidth(stage.canvas().size().x / 2);
  if (ImGui::SliderScalar("##tick", ImGuiDataType_S64, &status.tick, &range.oldest, &range.newest, ""))
    stage.loop()->seek(status.tick);
  ImGui::Text("%2d:%02d", seconds / 60, seconds % 60);
  ImGui::SameLine();
  ImGui::Checkbox("Pause", &paused_);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(120);
  ImGui::SliderFloat("Speed", &speed_, 0.25F, 8, "%.2f", ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  if (watching_) {
    ImGui::SameLine();
    watching_ = !ImGui::Button("Play from here");
    speed_ = watching_ ? speed_ : 1;
  }
  ImGui::End();
}

void Menu::use_file(tw::Stage& stage, std::string done, std::function<void()> work) {
  outcome_ = stage.loop()->try_between_ticks(std::move(work));
  message_ = std::move(done);
  message_until_ = {};
}

void Menu::show_outcome(tw::Stage& stage) {
  if (outcome_.valid() && outcome_.wait_for(0s) == std::future_status::ready) {
    message_until_ = stage.frame().target + 4s;
    try {
      outcome_.get();
    } catch (const tw::Error& error) {
      message_ = error.what();
    }
  }
  if (stage.frame().target < message_until_) draw_caption(stage, 0.7F, message_);
}

}  // namespace skirmish
