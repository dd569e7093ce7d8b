#include "stress/hunt_display.hpp"

#include <fmt/format.h>

#include "scenes/hunt.hpp"

namespace stress {
namespace {

const scenes::Scores& scores_in(const tw::Stage& stage) { return *stage.resource<scenes::Scores>(); }

void list_scores(const tw::Stage& stage, tw::Panel& panel, const tw::net::MatchStatus& status) {
  if (status.phase == tw::net::Phase::connecting) panel.text("joining " + status.address);
  if (status.phase == tw::net::Phase::waiting) panel.text("waiting for players on " + status.address);
  for (int player = 0; player < tw::net::max_players; ++player) {
    const auto& [predator, catches] = scores_in(stage).of[player];
    if (predator)
      panel.text(fmt::format("player {:<2} {:5} caught{}", player, catches, player == status.player ? "  (you)" : ""));
  }
}

}  // namespace

void show_hunt(tw::Viewer& viewer, const tw::net::Match& match) {
  viewer.on_frame([&match, followed = tw::Entity{}](tw::Stage& stage) mutable {
    const std::optional<int> player = match.status().player;
    const tw::Entity own = player ? scores_in(stage).of[*player].predator : tw::Entity{};
    if (std::exchange(followed, own) != own && own) stage.main_view().eye = tw::Chase{own, {0, 45, 130}};
  });
  viewer.add_panel("Hunt", [&match](tw::Stage& stage, tw::Panel& panel) { list_scores(stage, panel, match.status()); });
  viewer.add_key_help("W A S D", "Steer your predator");
}

}  // namespace stress
