// The display side of an app. The viewer hands it to each callback:
//
//   viewer.on_pick([inset = std::optional<tw::ViewId>()](tw::Stage& stage, const tw::PickEvent& pick) mutable {
//     if (inset) stage.close_view(*inset);
//     stage.mark(pick.entity);
//     inset = stage.open_view({.eye = tw::Chase{pick.entity}, .viewport = tw::Viewport::inset({200, 200})});
//   });
#pragma once

#include <tickwork/render/view.hpp>
#include <tickwork/runtime/input_events.hpp>
#include <tickwork/runtime/locator.hpp>
#include <tickwork/runtime/presenter.hpp>

namespace tw {

namespace detail {
struct StageState;
}

/// The views, the lights and the frame being drawn. During a run it is for the viewer's callbacks alone, which are on
/// the drawing thread. Outside one, the main thread may use it.
class Stage {
 public:
  explicit Stage(detail::StageState& state) : state_(&state) {}

  /// The view that is always open. If it follows an entity that dies, it becomes a `Camera` where it stands.
  View& main_view();

  /// Adds a view over the others. If it follows an entity, it closes in the first frame that lacks the entity.
  ViewId open_view(const View& view);

  /// The view, or null if it has closed. The pointer is good until the callback returns or a view opens or closes.
  View* view(ViewId id);

  /// Does nothing to the main view, or to one that has closed.
  void close_view(ViewId id);

  Lighting& lighting();

  /// Draws a ring around an object for as long as it lives, in place of the last. `Entity{}` removes the ring.
  void mark(Entity entity, Color color = {});

  /// Draws a line through the world, in every view of the next frame only.
  void draw_line(glm::vec3 from, glm::vec3 to, Color color = {});

  /// Has the next frame draw some pixels again, counted from the top left, or else all of them. Only what an `on_draw`
  /// callback draws needs this, where it was and where it will be: the viewer sees every other change by itself.
  void invalidate(glm::ivec2 corner, glm::ivec2 size);
  void invalidate();

  /// Draws a line around each region that a frame redraws, or stops that. F3 does too.
  void outline_damage(bool outline);

  /// The frame being drawn, or else the last. Before the first, its snapshot is null.
  const Frame& frame() const;

  /// Where the entity is drawn in that frame.
  std::optional<Pose> pose(Entity entity);

  /// The entity's published component in that frame, or null.
  template <class T>
  const T* get(Entity entity) {
    return frame().snapshot ? locator().get<T>(*frame().snapshot, entity) : nullptr;
  }

  /// The picture's size in pixels.
  glm::ivec2 size() const;

  /// How far the mouse has moved since the frame before, in pixels, or in raw counts while the cursor is captured.
  glm::vec2 mouse_motion() const;

  /// Whether a key or a mouse button is down, and whether it went down since the frame before.
  bool held(Button button) const;
  bool pressed(Button button) const { return press_count(button) > 0; }

  /// How often it went down, for when several taps may fall in one frame.
  int press_count(Button button) const;

  /// Hides the cursor and keeps it in the window, for mouse-look. Escape and a loss of focus set it free.
  void capture_cursor(bool capture);
  bool cursor_captured() const;

  /// Makes the window fill its monitor, or puts it back.
  void set_fullscreen(bool fullscreen);

  /// The loop that is running, to pause or steer, or null outside a run, as in `Viewer::capture`.
  Loop* loop();

  /// Sends a command to the simulation, as `InputQueue::post` does. Returns false outside a run, too.
  template <class T>
  bool post(const T& command) {
    return post(Message::of(command));
  }
  bool post(Message command);

 private:
  Locator& locator();

  detail::StageState* state_;
};

}  // namespace tw
