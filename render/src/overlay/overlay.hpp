#pragma once

#include "overlay/gui.hpp"
#include "overlay/inspector_window.hpp"
#include "overlay/lane_panel.hpp"
#include "overlay/loop_panel.hpp"

namespace tw::detail {

/// The debug overlay: the loop's statistics and controls with an app's panels, the inspector, and the list of keys. The
/// drawing thread.
class Overlay {
 public:
  Overlay(const Gl& gl, const ViewerOptions& options);

  void add_panel(std::string title, std::function<void(Stage&, Panel&)> fill);
  void add_key_help(std::string key, std::string effect);

  /// Shows a one-line message for a few seconds.
  void post_toast(std::string line);

  /// Handles mouse events, and the keys that the overlay has captured.
  void handle_event(Message event);

  void toggle_keys();

  /// Lays the windows out again if the user has touched them, their statistics are stale, or `force_layout` is set. A
  /// layout invalidates their old and new areas on the stage, and leaves another framebuffer bound.
  void update(Stage& stage, Loop* loop, const SurfaceShape& shape, const DisplayInfo& info, bool force_layout);

  const Gui& gui() const { return gui_; }

  /// The input that the inspector captures, and the entity that it shows.
  InspectorClaim inspector_claim() const;
  Entity inspected() const { return inspecting() ? inspector_->selected() : Entity{}; }
  void inspect(Entity entity);

  /// Resets the statistics of the last run.
  void begin_run();

  /// Call this on the main thread, after the run's other threads have ended.
  void end_run();

 private:
  /// ImGui takes this many layouts to size a new window, or to show all that a click has changed.
  static constexpr int layouts_to_settle = 3;

  struct AppPanel {
    std::string title;
    std::function<void(Stage&, Panel&)> fill;
  };

  bool visible() const { return panels_shown_ || keys_shown_ || !toast_.empty(); }
  bool inspecting() const { return panels_shown_ && inspector_ != nullptr && inspector_->is_open(); }
  void request_layouts() { pending_layouts_ = std::max(pending_layouts_, layouts_to_settle); }
  void follow_inspector(Loop* loop);
  void show_windows(Stage& stage, Loop* loop, const DisplayInfo& info);
  void show_panels(Stage& stage, Loop* loop, const DisplayInfo& info);
  void show_keys();
  void show_toast();

  Gui gui_;
  std::string title_;
  LoopPanel loop_panel_;
  LanePanel lane_panel_;
  std::unique_ptr<InspectorWindow> inspector_;  // Null if the inspector is disabled.
  std::vector<AppPanel> panels_;
  std::vector<std::pair<std::string, std::string>> keys_;
  std::vector<std::pair<std::string, std::string>> own_keys_;
  bool panels_shown_ = false;
  bool keys_shown_ = false;
  std::string toast_;
  Duration toast_time_left_{};

  bool hovered_ = false;
  bool dragging_ = false;
  std::uint64_t clicks_received_ = 0;
  std::uint64_t clicks_seen_ = 0;
  int pending_layouts_ = 0;
  Duration laid_out_at_{};
  SurfaceShape laid_out_for_;
};

}  // namespace tw::detail
