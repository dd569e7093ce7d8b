#pragma once

#include <memory>

#include <tickwork/runtime/loop.hpp>

namespace tw::detail {

/// The overlay's inspector, which is in `inspector/` unless the build leaves it out. The drawing thread.
class InspectorWindow {
 public:
  virtual ~InspectorWindow() = default;

  /// Lays out, in the current ImGui window, the box that opens it. There is none if the frame is not a simulation's.
  virtual void show_switch(const Frame& frame) = 0;

  /// Whether it is open, and whether it then takes the mouse over the scene.
  virtual bool is_open() const = 0;
  virtual bool takes_mouse() const = 0;

  virtual void select(Entity entity) = 0;
  virtual Entity selected() const = 0;

  /// Returns whether there is something new to show.
  virtual bool receive() = 0;

  /// Lays it out, and asks the simulation for what that needs. With no loop, it shows what it had.
  virtual void show(Loop* loop, const Frame& frame) = 0;

  /// Has the simulation do nothing more for it, until it is next shown. With no loop, no tick may be running.
  virtual void disconnect(Loop* loop) = 0;
};

std::unique_ptr<InspectorWindow> make_inspector_window();

}  // namespace tw::detail
