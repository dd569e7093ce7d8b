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
  const tw::LoopStatus status = stage.loop()->status();
  in_file_ = status.replay.has_value();
  if (is_replaying()) show_timeline(stage, status);
  const bool is_at_end = in_history_ && status.tick >= status.reach.newest;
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
      in_history_ = true;
      paused_ = false;
      stage.loop()->seek(0);
    }
  }
  if (button("Quit")) stage.loop()->stop();
  ImGui::End();
}

void Menu::show_timeline(tw::Stage& stage, const tw::LoopStatus& status) {
  const auto [oldest, newest] = status.reach;
  auto [played, length] = status.replay.value_or(tw::ReplayProgress{status.tick - oldest, newest - oldest});
  constexpr std::int64_t start = 0;
  begin_window(stage, "Timeline", {1, 1});
  ImGui::SetNextItemWidth(stage.canvas().size().x / 2);
  if (ImGui::SliderScalar("##played", ImGuiDataType_S64, &played, &start, &length, ""))
    in_file_ ? stage.loop()->seek_replay(played) : stage.loop()->seek(oldest + played);
  const auto seconds = [](std::int64_t ticks) { return static_cast<int>(static_cast<double>(ticks) / tick_rate); };
  ImGui::Text("%d:%02d of %d:%02d", seconds(played) / 60, seconds(played) % 60, seconds(length) / 60,
              seconds(length) % 60);
  ImGui::SameLine();
  ImGui::Checkbox("Pause", &paused_);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(100);
  ImGui::SliderFloat("Speed", &speed_, 0.25F, 8, "%.2f", ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine();
  if (ImGui::Button("Play from here")) {
    stage.loop()->between_ticks([sim = sim_] { sim->close_replay(); });
    in_history_ = false;
    speed_ = 1;
  }
  ImGui::End();
}

void Menu::use_file(tw::Stage& stage, std::string done, std::function<void()> work) {
  outcome_ = stage.loop()->try_between_ticks(std::move(work));
  message_ = std::move(done);
  seconds_to_show_ = 0;
}

void Menu::show_outcome(tw::Stage& stage) {
  if (outcome_.valid() && outcome_.wait_for(0s) == std::future_status::ready) {
    seconds_to_show_ = 4;
    try {
      outcome_.get();
    } catch (const tw::Error& error) {
      message_ = error.what();
      open_ = true;
    }
  }
  seconds_to_show_ -= stage.frame().dt;
  if (seconds_to_show_ > 0) draw_caption(stage, 0.75F, message_);
}

}  // namespace skirmish
