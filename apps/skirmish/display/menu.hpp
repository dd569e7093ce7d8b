#pragma once

#include <tickwork/render.hpp>
#include <tickwork/sim.hpp>

namespace skirmish {

/// The menu on Escape, and all that steers time: pause, rewind, save, load and the timeline.
class Menu {
 public:
  explicit Menu(tw::Simulation& sim) : sim_(&sim) {}

  /// Call it from `on_imgui`, during a run. Time can be steered only when there is no connection.
  void update(tw::Stage& stage, bool is_alone, bool is_playing);

  /// Whether the player only watches, as an order would start a new future.
  bool is_replaying() const { return in_file_ || in_history_; }

 private:
  void show_buttons(tw::Stage& stage, bool is_alone, bool is_playing);
  void show_timeline(tw::Stage& stage, const tw::LoopStatus& status);
  void use_file(tw::Stage& stage, std::string done, std::function<void()> work);
  void show_outcome(tw::Stage& stage);

  tw::Simulation* sim_;
  bool open_ = false;
  bool was_won_ = false;
  bool paused_ = false;
  bool in_file_ = false;     // A recording is open.
  bool in_history_ = false;  // The battle so far is being watched.
  float speed_ = 1;
  float applied_scale_ = 1;
  bool applied_pause_ = false;

  std::future<void> outcome_;
  std::string message_;
  float seconds_to_show_ = 0;
};

}  // namespace skirmish
