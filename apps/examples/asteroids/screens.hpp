// The score, the banner and the pause menu. They only read the game, so none of them is in its state.
#pragma once

#include <string>

#include <tickwork/render.hpp>
#include <tickwork/render/imgui.hpp>

#include "controls.hpp"

namespace asteroids {

inline constexpr tw::Color ice{140, 235, 255};
inline constexpr tw::Color flame{255, 170, 70};

enum class Phase { title, flying, over };
struct Game {
  tw::Entity ship;
  Phase phase = Phase::title;
  int score = 0;
  int best = 0;
};

/// Text on a dark plate that fits it.
inline void draw_label(const tw::Canvas& canvas, glm::vec2 at, const std::string& text, const tw::TextStyle& style) {
  constexpr float padding = 8;
  const glm::vec2 size = tw::measure_text(text, style);
  canvas.rect(at - size * style.align - padding, size + 2 * padding, {2, 3, 10, 205});
  canvas.text(at, text, style);
}

inline void draw_hud(tw::Stage& stage, const tw::Bindings& bindings) {
  const Game& game = *stage.resource<Game>();
  const auto key = [&](tw::Action action) { return tw::name_of(bindings.of(action).front()); };
  const tw::Canvas canvas = stage.canvas();
  const glm::vec2 size = canvas.size();
  draw_label(canvas, {size.x / 2, 16}, "SCORE " + std::to_string(game.score) + "    BEST " + std::to_string(game.best),
             {.size = 32, .align = {0.5F, 0}});
  draw_label(canvas, {size.x / 2, size.y - 16},
             key(left) + ", " + key(right) + ": turn    " + key(thrust) + ": thrust    " + key(shoot) + ": fire    " +
                 key(rewind) + ": rewind    " + key(menu) + ": menu",
             {.color = ice, .align = {0.5F, 1}, .wrap_width = size.x - 32});
  if (game.phase == Phase::flying) return;
  draw_label(canvas, {size.x / 2, size.y / 4},
             game.phase == Phase::title
                 ? "A S T E R O I D S\n\n" + key(start) + " to launch"
                 : "G A M E   O V E R\n\nHold " + key(rewind) + " to undo it, or " + key(start) + " to restart",
             {.size = 32, .color = flame, .align = {0.5F, 0.5F}, .wrap_width = size.x - 32});
}

/// Pauses the game, keeps the controls from it, and lets the player rebind them.
class PauseMenu {
 public:
  explicit PauseMenu(tw::Bindings bindings) : bindings_(std::move(bindings)) {}

  void operator()(tw::Stage& stage) {
    if (stage.actions().pressed(menu)) {
      if (!std::exchange(rebinding_, std::nullopt)) open_ = !open_;
    } else if (const std::optional<tw::Binding> control = stage.pressed_control(); control && rebinding_) {
      std::vector<tw::Binding> controls = bindings_.of(*rebinding_);
      controls.front() = *control;
      bindings_.bind(*rebinding_, controls);
      rebinding_.reset();
    }
    if (open_) show(stage);
    stage.capture_input(open_);
    stage.loop()->set_paused(open_);
  }

 private:
  void show(tw::Stage& stage) {
    const tw::Canvas canvas = stage.canvas();
    canvas.rect({0, 0}, canvas.size(), {0, 0, 0, 150});

    const ImVec2 button(240, 32);
    ImGui::SetNextWindowPos({canvas.size().x / 2, canvas.size().y / 2}, ImGuiCond_Always, {0.5F, 0});
    ImGui::Begin("Paused", nullptr,
                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove);
    if (ImGui::Button("Resume", button)) {
      open_ = false;
      rebinding_.reset();
    }
    if (ImGui::Button("Quit", button)) stage.loop()->stop();
    ImGui::Separator();
    for (const tw::Action action : {left, right, thrust, shoot, rewind}) {
      const bool waiting = rebinding_ && rebinding_->name == action.name;
      const std::string name(action.name);
      const std::string control = waiting ? "press a key" : tw::name_of(bindings_.of(action).front());
      if (ImGui::Button((control + "###").append(name).c_str(), {150, 0})) rebinding_ = action;
      ImGui::SameLine();
      ImGui::TextUnformatted(name.c_str());
    }
    ImGui::End();
  }

  tw::Bindings bindings_;
  bool open_ = false;
  std::optional<tw::Action> rebinding_;
};

}  // namespace asteroids
