#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "scenes/scenes.hpp"

namespace bench {

/// Runs that many ticks, and returns how long they took.
using Contender = std::function<tw::Duration(int ticks)>;

/// Milliseconds a tick, over the rounds.
struct Measure {
  double median = 0;
  double low = 0;   ///< The lower quartile.
  double high = 0;  ///< The upper quartile.

  std::string quartiles() const;
};

/// Ticks and publishes `sim` back to back, in the real loop.
Contender contender(tw::Simulation& sim);

/// Times calls of `tick`.
Contender contender(std::function<void()> tick);

/// Runs the contenders in turn, in many short rounds that last `budget` in all, so that each meets the same noise and
/// all end on the same tick. A stop request takes effect after the current round.
std::vector<Measure> measure(const std::string& label, const std::vector<Contender>& contenders, tw::Duration budget,
                             const std::stop_token& stop);

/// Rewrites the progress line on a terminal, or adds one elsewhere. Empty text clears it.
void show_progress(const std::string& text);

/// The demo's scenes that need no match, and Skirmish's battle.
std::vector<const scenes::Scene*> all_scenes();

std::unique_ptr<tw::Simulation> make_scene(const scenes::Scene& scene, std::uint32_t objects, int threads);

}  // namespace bench
