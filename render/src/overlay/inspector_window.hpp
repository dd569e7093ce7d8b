#pragma once

#include <memory>

#include <tickwork/runtime/loop.hpp>

namespace tw::detail {

/// The overlay's inspector, which is in `inspector/` unless the build leaves it out. The drawing thread.
class InspectorWindow {
 public:
  virtual ~InspectorWindow() = default;

  /// Shows the checkbox that opens the inspector, in the current ImGui window, if the frame comes from a simulation.
  virtual void show_switch(const Frame& frame) = 0;

  /// Whether it is open, and whether it then takes the mouse over the scene.
  virtual bool is_open() const = 0;
  virtual bool takes_mouse() const = 0;

  virtual void select(Entity entity) = 0;
  virtual Entity selected() const = 0;

  /// Returns whether there is something new to show.
  virtual bool receive() = 0;

  /// Lays out the window, and requests the data that it needs from the simulation. If `loop` is null, it shows the last
  /// report.
  virtual void show(Loop* loop, const Frame& frame) = 0;

  /// Stops the simulation's work for the inspector, until it is next shown. If `loop` is null, no tick may be running.
  virtual void disconnect(Loop* loop) = 0;
};

std::unique_ptr<InspectorWindow> make_inspector_window();

}  // namespace tw::detail
