// The display side of an app: its cameras, HUD and input. The viewer passes the stage to each callback:
//
//   viewer.on_pick([inset = std::optional<tw::ViewId>()](tw::Stage& stage, const tw::PickEvent& pick) mutable {
//     if (inset) stage.close_view(*inset);
//     stage.mark(pick.entity);
//     inset = stage.open_view({.eye = tw::Chase{pick.entity}, .viewport = tw::Viewport::inset({200, 200})});
//   });
#pragma once

#include <tickwork/render/canvas.hpp>
#include <tickwork/render/picking.hpp>
#include <tickwork/runtime/actions.hpp>
#include <tickwork/runtime/locator.hpp>
#include <tickwork/runtime/presenter.hpp>

namespace tw {

/// Gives access to the views, the frame being drawn, the input and the window. During a run, only the viewer's
/// callbacks may use it, and they run on the drawing thread. Outside a run, the main thread may use it.
class Stage {
 public:
  explicit Stage(detail::StageState& state) : state_(&state) {}

  // Views.

  /// Returns the view that is always open. If it follows an entity that dies, its eye becomes a `Camera` at its last
  /// position.
  View& main_view();

  /// Opens a view on top of the others. If the view follows an entity, it closes in the first frame that lacks the
  /// entity.
  ViewId open_view(const View& view);

  /// Returns the view, or null if it has closed. The pointer is valid until the view closes.
  View* view(ViewId id);

  /// Closes a view. It does nothing to the main view, or to a view that has already closed.
  void close_view(ViewId id);

  /// Returns the lights that all 3D views share.
  Lighting& lighting();

  // Drawing.

  /// Returns a canvas that covers the whole picture. Pinned positions are projected through the main view.
  Canvas canvas();

  /// Returns a canvas that covers one view and is clipped to it. It lies beneath the views that were opened later.
  Canvas canvas(ViewId id);

  /// Draws a selection ring around an object for as long as the object lives, replacing any earlier ring. `Entity{}`
  /// removes the ring.
  void mark(Entity entity, Color color = {});

  /// Draws a line in world space, in every view, for the next frame only.
  void draw_line(glm::vec3 from, glm::vec3 to, Color color = {});

  /// Makes the next frame redraw a rectangle of pixels, counted from the top left, or the whole picture. The viewer
  /// detects every change by itself, except what an `on_draw` callback draws. For that, invalidate both where it was
  /// and where it will be.
  void invalidate(glm::ivec2 corner, glm::ivec2 size);
  void invalidate();

  /// Turns on or off an outline around each region that a frame redraws. F3 toggles it too.
  void outline_damage(bool outline);

  // The frame.

  /// Returns the frame being drawn, or else the last one drawn. Before the first frame, its snapshot is null.
  const Frame& frame() const;

  /// Returns the interpolated pose at which the entity is drawn in that frame.
  std::optional<Pose> pose(Entity entity);

  /// Returns the entity's published component in that frame, or null.
  template <class T>
  const T* get(Entity entity) {
    return frame().snapshot ? locator().get<T>(*frame().snapshot, entity) : nullptr;
  }

  /// The published resource in that frame, or null.
  template <class T>
  const T* resource() const {
    return frame().snapshot ? frame().snapshot->template resource<T>() : nullptr;
  }

  /// Calls `visit(entity, components...)` for each entity that has all of these published components in that frame.
  template <class... Components, class Visit>
  void each(Visit visit) const {
    if (!frame().snapshot) return;
    for (const Batch& batch : frame().snapshot->batches()) {
      for (std::size_t chunk = 0; (batch.has<Components>() && ...) && chunk < batch.chunk_count(); ++chunk) {
        [&](const auto&... columns) {
          for (std::size_t row = 0; row < batch.chunk_size(chunk); ++row) visit(columns[row]...);
        }(batch.column<Entity>(chunk).to, batch.column<Components>(chunk).to...);
      }
    }
  }

  /// The picture's size in pixels, and the number of pixels in a point.
  glm::ivec2 size() const;
  float content_scale() const;

  // Conversions between pixels and the world. Pixels count from the top left of the picture. All of these but `pick`
  // use the view's eye as it is now, and return nothing for a view that has closed.

  /// Returns the topmost view at `pixel`. A view with a fully transparent background counts only where there is no
  /// other view.
  std::optional<ViewId> view_at(glm::vec2 pixel);

  /// Returns the ray that a view casts through `pixel`.
  std::optional<Ray> ray(glm::vec2 pixel, ViewId id = ViewId::main);

  /// Projects `place` through a view. The pixel may lie outside the view. The result is empty if `place` is behind the
  /// camera.
  std::optional<glm::vec2> to_pixel(glm::vec3 place, ViewId id = ViewId::main);

  /// Box selection: returns the objects whose positions a view shows between two corners, even if other objects cover
  /// them.
  std::vector<Entity> entities_in(glm::vec2 corner, glm::vec2 opposite, ViewId id = ViewId::main);

  /// Returns what the last picture showed at `pixel`, or nothing if no view was there. It waits for OpenGL to draw that
  /// pixel again, so call it at most once a frame, and never from `on_draw`.
  std::optional<Hit> pick(glm::vec2 pixel);

  // Input, as of this frame. It is updated even while the game is paused.

  /// The cursor's position in pixels. While the cursor is captured, this is the middle of the picture.
  glm::vec2 cursor() const;

  /// Whether the cursor is over the window, and not over a menu or the overlay.
  bool cursor_over_scene() const;

  /// Where the cursor was when `button` was last pressed, and last released. These are the two ends of a drag.
  glm::vec2 press_position(MouseButton button) const;
  glm::vec2 release_position(MouseButton button) const;

  /// How far the mouse has moved since the frame before, in pixels, or in raw counts while the cursor is captured.
  glm::vec2 mouse_motion() const;

  /// How many notches the wheel has turned since the frame before. Positive y is away from the user.
  glm::vec2 wheel() const;

  /// Whether a key or a button is down, and whether it went down, or up, since the frame before.
  bool held(Button button) const;
  bool pressed(Button button) const { return press_count(button) > 0; }
  bool released(Button button) const;

  /// How many times the button went down since the frame before. Several taps may fall in one frame.
  int press_count(Button button) const;

  /// The value of a gamepad's stick or trigger. It is 0 for a pad that is not connected.
  float axis(PadAxis which, int pad = 0) const;

  /// Returns the first button that was pressed since the frame before, or the first axis that was pushed past half way.
  /// Use it to let a player rebind an action.
  std::optional<Binding> pressed_control() const;

  /// The state of the actions that were bound with `Viewer::add_actions`.
  const Actions& actions() const;

  /// Withholds new presses, mouse motion, text and picks from the simulation, and centres the sticks that it sees, as
  /// an open menu needs. The stage still receives all input, and the simulation still receives the release of any
  /// button that it holds.
  void capture_input(bool capture);

  /// Hides the cursor and confines it to the window, for mouse-look. `Shortcuts::free_cursor` and a loss of focus
  /// release it.
  void capture_cursor(bool capture);
  bool cursor_captured() const;

  // The window.

  /// Makes the window fill its monitor, or restores it.
  void set_fullscreen(bool fullscreen);
  bool fullscreen() const;

  /// Sets the window's title. See also `ViewerOptions::rates_in_title`.
  void set_title(std::string_view utf8);

  /// Whether the close button was pressed since the frame before. See `Shortcuts::close_button`.
  bool close_requested() const;

  /// Control the overlay and save a screenshot, as the viewer's `Shortcuts` do.
  void show_overlay(bool show);
  bool overlay_shown() const;
  void save_screenshot();

  // The simulation.

  /// Returns the running loop, so that a callback can pause or control it. It is null outside a run, as during
  /// `Viewer::capture`.
  Loop* loop();

  /// Sends a command to the simulation, as `InputQueue::post` does. It also returns false outside a run.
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
