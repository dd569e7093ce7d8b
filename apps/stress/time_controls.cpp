#include "stress/time_controls.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace stress {
namespace {

/// Rounds to the nearest tenth, so that steps pass through zero exactly.
void set_scale(tw::Loop& loop, double scale) {
  loop.set_time_scale(std::clamp(std::round(scale * 10) / 10, -tw::max_time_scale, tw::max_time_scale));
}

void read_keys(tw::Stage& stage, tw::Loop& loop) {
  const auto presses = [&stage](tw::Key key) { return stage.press_count(key); };
  if (presses(tw::Key::space) % 2 != 0) loop.set_paused(!loop.status().paused);
  if (const int tenths = presses(tw::Key::right) - presses(tw::Key::left); tenths != 0) {
    set_scale(loop, loop.status().time_scale + tenths / 10.0);
  }
  if (const int steps = presses(tw::Key::period) - presses(tw::Key::comma); steps != 0) loop.step(steps);
}

void fill_panel(tw::Panel& panel, tw::Loop& loop) {
  const tw::LoopStatus status = loop.status();
  if (bool paused = status.paused; panel.checkbox("paused", paused)) loop.set_paused(paused);

  constexpr auto most = static_cast<float>(tw::max_time_scale);
  if (auto scale = static_cast<float>(status.time_scale); panel.slider("time scale", scale, -most, most)) {
    set_scale(loop, scale);
  }

  const auto narrow = [](std::int64_t tick) {
    return static_cast<int>(std::min<std::int64_t>(tick, std::numeric_limits<int>::max() / 2));  // ImGui's limit.
  };
  if (int tick = narrow(status.tick);
      panel.slider("timeline", tick, narrow(status.reach.oldest), narrow(status.reach.newest))) {
    loop.set_paused(true);
    loop.seek(tick);
  }
}

}  // namespace

void add_time_controls(tw::Viewer& viewer) {
  viewer.on_frame([](tw::Stage& stage) {
    if (stage.loop()) read_keys(stage, *stage.loop());
  });
  viewer.add_panel("Time", [](tw::Stage& stage, tw::Panel& panel) {
    if (stage.loop()) fill_panel(panel, *stage.loop());
  });
  viewer.add_key_help("Space", "Pause or go on");
  viewer.add_key_help("Left, Right", "Change the time scale by 0.1; below zero, time runs backwards");
  viewer.add_key_help(", .", "Step a tick back or on");
}

}  // namespace stress
