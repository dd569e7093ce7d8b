#pragma once

#include "overlay/gui.hpp"
#include "overlay/lane_panel.hpp"
#include "overlay/loop_panel.hpp"

namespace tw::detail {

/// The windows over the picture: the loop's figures and controls with an app's panels, and the list of keys.
/// The drawing thread.
class Overlay {
 public:
  Overlay(const Gl& gl, const Shortcuts& shortcuts);

  void add_panel(std::string title, std::function<void(Stage&, Panel&)> fill);
  void add_key_help(std::string key, std::string effect);

  /// Shows a line of news for a few seconds.
  void announce(std::string line);

  /// Follows the mouse.
  void hear(Message event);

  void toggle_keys();

  /// Lays the windows out afresh if the user has touched them, their figures are stale, or `afresh` is set. Then it
  /// adds where they were and where they are to the stage's invalid pixels, and leaves another framebuffer bound.
  void update(Stage& stage, Loop* loop, const SurfaceShape& shape, const DisplayFacts& facts, bool afresh);

  const Gui& gui() const { return gui_; }

  /// Forgets the last run's figures.
  void begin_run();

 private:
  struct AppPanel {
    std::string title;
    std::function<void(Stage&, Panel&)> fill;
  };

  bool visible() const { return panels_shown_ || keys_shown_ || !news_.empty(); }
  void show_panels(Stage& stage, Loop* loop, const DisplayFacts& facts);
  void show_keys();
  void show_news();

  Gui gui_;
  std::string title_;
  LoopPanel loop_panel_;
  LanePanel lane_panel_;
  std::vector<AppPanel> panels_;
  std::vector<std::pair<std::string, std::string>> keys_;
  std::vector<std::pair<std::string, std::string>> own_keys_;
  bool panels_shown_ = false;
  bool keys_shown_ = false;
  std::string news_;
  Duration news_left_{};

  bool hovered_ = false;
  bool dragging_ = false;
  int layouts_owed_ = 0;
  Duration laid_out_at_{};
  SurfaceShape laid_out_for_;
};

}  // namespace tw::detail
