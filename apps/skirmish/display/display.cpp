#include "skirmish/display/display.hpp"

#include <tickwork/render/imgui.hpp>

#include "skirmish/display/hud.hpp"
#include "skirmish/display/menu.hpp"
#include "skirmish/display/models.hpp"
#include "skirmish/rules/assets.hpp"
#include "skirmish/rules/players.hpp"

namespace skirmish {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 7> controls{{
    {"Left drag", "Select companies; Shift adds to them"},
    {"Right click", "March or attack, on the minimap too; Shift queues the order"},
    {"1 2 3, Tab", "Select all spearmen, archers or riders; the whole army"},
    {"W A S D, wheel", "Move the camera; so do a middle drag and a click on the minimap"},
    {"Space", "Pause"},
    {"R", "Hold to rewind"},
    {"Escape", "Menu"},
}};

/// All that the drawing thread keeps from frame to frame.
class Display {
 public:
  Display(tw::Viewer& viewer, const tw::net::Match& match, tw::Simulation& sim)
      : viewer_(&viewer), match_(&match), camera_(viewer.stage()), menu_(sim) {}

  void draw_frame(tw::Stage& stage) {
    const Terrain& terrain = *stage.resource<Terrain>();
    // A rematch, a load, a rewind and joining a host can each bring another field.
    if (terrain != terrain_) set_ground_models(*viewer_, terrain_ = terrain);

    const tw::net::MatchStatus status = match_->status();
    static constexpr Seats::Seat spectator;
    const Seats::Seat& seat = status.player ? stage.resource<Seats>()->of[*status.player] : spectator;
    camera_.update(stage, terrain, seat.side.value_or(Side::red));
    if (seat.side && !menu_.is_replaying()) {
      selection_.update(stage, *seat.side);
    } else {
      selection_ = {};
    }
    draw_bars(stage, camera_, selection_);
    selection_.draw(stage, terrain);
    camera_.draw_minimap(stage);
    draw_score(stage);
    if (const std::string hint = hint_for(stage, status, seat); !hint.empty()) draw_caption(stage, 0.15F, hint);
  }

  void draw_menu(tw::Stage& stage) {
    const tw::net::MatchStatus status = match_->status();
    if (stage.loop()) menu_.update(stage, status.phase == tw::net::Phase::alone, status.player.has_value());
  }

 private:
  std::string hint_for(const tw::Stage& stage, const tw::net::MatchStatus& status, const Seats::Seat& seat) const {
    if (status.phase == tw::net::Phase::connecting) return "Joining " + status.address;
    if (status.phase == tw::net::Phase::waiting) return "Waiting for players on " + status.address;
    if (seat.vote) return "Waiting for the others to vote for a rematch";
    if (std::ranges::any_of(stage.resource<Seats>()->of,
                            [](const Seats::Seat& each) { return each.vote == Vote::rematch; }))
      return "Another player asks for a rematch. Press Escape to vote.";
    if (!seat.side || menu_.is_replaying() || stage.frame().snapshot->time() > 20s) return {};
    return "You are " + name_of(*seat.side) +
           ". Take and hold the beacons: the circles on the minimap.\n"
           "Drag to select, and right-click to order. F1 lists the keys.\n"
           "Spearmen (S) beat riders (R), who beat archers (A), who beat spearmen.";
  }

  tw::Viewer* viewer_;
  const tw::net::Match* match_;
  Terrain terrain_;
  Camera camera_;
  Selection selection_;
  Menu menu_;
};

}  // namespace

void announce(tw::Viewer& viewer, const std::string& message) {
  viewer.on_frame([message](tw::Stage& stage) {
    if (stage.loop() && stage.frame().target < 8s) draw_caption(stage, 0.4F, message);
  });
}

void show(tw::Viewer& viewer, tw::Simulation& sim, const tw::net::Match& match) {
  add_models(viewer);
  for (const auto& [key, effect] : controls) viewer.add_key_help(key, effect);
  const auto display = std::make_shared<Display>(viewer, match, sim);
  viewer.on_frame([display](tw::Stage& stage) { display->draw_frame(stage); });
  tw::on_imgui(viewer, [display](tw::Stage& stage) { display->draw_menu(stage); });
}

}  // namespace skirmish
