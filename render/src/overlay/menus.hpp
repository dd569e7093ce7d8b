#pragma once

#include "overlay/gui.hpp"

namespace tw::detail {

/// An app's own ImGui windows. They lie under the overlay, and are laid out in every frame. The drawing thread.
class Menus {
 public:
  explicit Menus(const Gl& gl);

  /// Throws if the app was compiled against another ImGui than we were.
  void add(std::string_view imgui_version, std::function<void(Stage&)> windows, std::function<void(float)> set_up);

  /// Handles all input except the overlay's, because ImGui also needs the events that it does not capture.
  void handle_event(Message event);

  /// Lays the windows out, and has the stage redraw what changed. It may leave another framebuffer bound.
  void update(Stage& stage, const SurfaceShape& shape);

  const Gui& gui() const { return gui_; }

  /// How many of the captured clicks the layouts have processed.
  std::uint64_t clicks_seen() const { return clicks_seen_; }

 private:
  std::vector<std::function<void(Stage&)>> windows_;
  std::vector<std::function<void(float)>> set_ups_;
  Gui gui_;
  Duration laid_out_at_{};
  std::uint64_t clicks_received_ = 0;
  std::uint64_t clicks_seen_ = 0;
};

}  // namespace tw::detail
