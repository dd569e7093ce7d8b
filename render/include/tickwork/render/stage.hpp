// The display side of an app. The viewer hands it to each callback:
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

/// The views, the frame being drawn, the controls and the window. During a run it is for the viewer's callbacks alone,
/// which are on the drawing thread. Outside one, the main thread may use it.
class Stage {
 public:
  explicit Stage(detail::StageState& state) : state_(&state) {}

  // Views.

  /// The view that is always open. If it follows an entity that dies, it becomes a `Camera` where it stands.
  View& main_view();

  /// Adds a view over the others. If it follows an entity, it closes in the first frame that lacks the entity.
  ViewId open_view(const View& view);

  /// The view, or null if it has closed. The pointer is good until it does.
  View* view(ViewId id);

  /// Does nothing to the main view, or to one that has closed.
  void close_view(ViewId id);

  Lighting& lighting();

  // Drawing.

  /// Draws over the whole picture. What is pinned goes through the main view.
  Canvas canvas();

  /// Draws over one view and within it, beneath the views that were opened later.
  Canvas canvas(ViewId id);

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

  // The frame.

  /// The frame being drawn, or else the last. Before the first, its snapshot is null.
  const Frame& frame() const;

  /// Where the entity is drawn in that frame.
  std::optional<Pose> pose(Entity entity);

  /// The entity's published component in that frame, or null.
  template <class T>
  const T* get(Entity entity) {
    return frame().snapshot ? locator().get<T>(*frame().snapshot, entity) : nullptr;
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

  /// The picture's size in pixels, and how many of those make a point.
  glm::ivec2 size() const;
  float content_scale() const;

  // Between pixels and the world. Pixels count from the top left of the picture. All but `pick` go by the view's eye
  // as it is now, and give nothing for a view that has closed.

  /// The topmost view at `pixel`. One with a wholly clear background counts only where there is no other.
  std::optional<ViewId> view_at(glm::vec2 pixel);

  std::optional<Ray> ray(glm::vec2 pixel, ViewId id = ViewId::main);

  /// Where a view shows `place`, which may be outside it. None if that is behind the camera.
  std::optional<glm::vec2> to_pixel(glm::vec3 place, ViewId id = ViewId::main);

  /// The objects of a view whose positions it shows between two corners, even if others cover them.
  std::vector<Entity> entities_in(glm::vec2 corner, glm::vec2 opposite, ViewId id = ViewId::main);

  /// What the last picture showed at `pixel`, or none if no view was there. It waits for OpenGL to draw that pixel
  /// again, so ask once a frame at most, and not from `on_draw`.
  std::optional<Hit> pick(glm::vec2 pixel);

  // The controls, as of this frame and even while the game is paused.

  /// In pixels. While the cursor is captured, it is the middle of the picture.
  glm::vec2 cursor() const;

  /// Whether it is over the window, and not over a menu or the overlay.
  bool cursor_over_scene() const;

  /// Where the cursor was when `button` last went down, and up: the two ends of a drag.
  glm::vec2 pressed_at(MouseButton button) const;
  glm::vec2 released_at(MouseButton button) const;

  /// How far the mouse has moved since the frame before, in pixels, or in raw counts while the cursor is captured.
  glm::vec2 mouse_motion() const;

  /// How many notches the wheel has turned since then; y is away from the user.
  glm::vec2 wheel() const;

  /// Whether a key or a button is down, and whether it went down, or up, since the frame before.
  bool held(Button button) const;
  bool pressed(Button button) const { return press_count(button) > 0; }
  bool released(Button button) const;

  /// How often it went down, for when several taps may fall in one frame.
  int press_count(Button button) const;

  /// A stick or a trigger; 0 for a pad that is not there.
  float axis(PadAxis which, int pad = 0) const;

  /// The first button to go down since the frame before, or axis to be pushed past half way: what to rebind to.
  std::optional<Binding> pressed_control() const;

  /// Those of `Viewer::add_actions`.
  const Actions& actions() const;

  /// Keeps new presses, motion, text and picks from the simulation, and centres its sticks, as an open menu needs. The
  /// stage still gets them all, and the simulation the release of what it holds.
  void capture_input(bool capture);

  /// Hides the cursor and keeps it in the window, for mouse-look. Its shortcut and a loss of focus set it free.
  void capture_cursor(bool capture);
  bool cursor_captured() const;

  // The window.

  /// Makes the window fill its monitor, or puts it back.
  void set_fullscreen(bool fullscreen);
  bool fullscreen() const;

  void set_title(std::string_view utf8);

  /// Whether the close button was pressed since the frame before. See `Shortcuts::close_button`.
  bool close_requested() const;

  /// These do what their shortcuts do.
  void show_overlay(bool show);
  bool overlay_shown() const;
  void save_screenshot();

  // The simulation.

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
