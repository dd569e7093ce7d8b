// Draws a simulation, in a window or offscreen:
//
//   tw::Viewer viewer({.title = "Orbits"});
//   tw::run(sim, viewer);
//   tw::save_png(viewer.capture({.snapshot = sim.publish()}), "last.png");
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <tickwork/render/image.hpp>
#include <tickwork/render/model.hpp>
#include <tickwork/render/panel.hpp>
#include <tickwork/render/stage.hpp>
#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/runtime/error.hpp>

namespace tw {

/// How much of the picture a frame redraws. Both modes give the same picture, pixel for pixel.
enum class Redraw {
  damage,  ///< Only the changed regions in 2D, and everything in 3D. A frame with no change draws nothing.
  full,    ///< Every layer of every frame, with no cache.
};

/// The viewer's built-in keys. Assign another button to move a shortcut, or `std::nullopt` to switch it off. The app
/// receives these keys either way.
struct Shortcuts {
  std::optional<Button> quit = Key::escape;
  std::optional<Button> free_cursor = Key::escape;  ///< A press that frees the cursor does not quit as well.
  std::optional<Button> help = Key::f1;
  std::optional<Button> overlay = Key::f2;
  std::optional<Button> outline_damage = Key::f3;
  std::optional<Button> fullscreen = Key::f11;
  std::optional<Button> screenshot = Key::f12;
  bool close_button = true;  ///< Whether closing the window ends the run, or only sets `Stage::close_requested`.

  /// Switches off every key. The close button still works.
  static constexpr Shortcuts none() { return {{}, {}, {}, {}, {}, {}, {}}; }
};

/// Thrown by a run whose window is destroyed from outside, or whose display server ends. The simulation is intact, and
/// can be saved. The viewer can only be destroyed.
class WindowLost : public Error {
 public:
  using Error::Error;
};

/// The settings that a `Viewer` is created with.
struct ViewerOptions {
  std::string title = "Tickwork";
  glm::ivec2 size{1024, 768};  ///< In points for a window, and in pixels offscreen.
  bool offscreen = false;      ///< Draw with no window. On Linux that is through EGL, and needs no display.
  bool vsync = true;
  Color background = View{}.background;  ///< The main view's `View::background`.
  Eye camera{};                          ///< The main view's `View::eye`.
  bool steerable = true;                 ///< The main view's `View::steerable`.
  int samples = 1;                       ///< MSAA samples per pixel, limited to what the driver supports.
  bool overlay = false;                  ///< Whether the overlay starts shown. F2 shows and hides it.
  Redraw redraw = Redraw::damage;
  bool baseline_gl = false;  ///< Use nothing newer than OpenGL 4.1, as on macOS.
  /// If set, receives the errors and warnings of OpenGL's debug output, on the thread that caused them. It must not
  /// throw.
  std::function<void(std::string_view)> on_gl_message{};
  Shortcuts shortcuts{};
  bool rates_in_title = true;  ///< Whether the tick and frame rates are appended to the title.
  /// The index of the EGL device that draws offscreen on Linux, counted from 0. If it is unset, the viewer uses the
  /// first GPU that works, or else a software renderer.
  std::optional<int> device{};
  /// With 2, a frame is prepared while the GPU draws the one before. With 1, `draw` returns once the GPU has finished,
  /// which lowers both the delay and the frame rate.
  int frames_in_flight = 2;
  /// How many threads may cull and upload a large scene, including the drawing thread. 0 uses all the cores.
  int threads = 0;
  bool inspector = true;  ///< Whether the overlay offers the inspector. See docs/debugging.md.
};

class Viewer;

namespace detail {
class Display;

/// Implements `on_imgui`, which is in imgui.hpp.
void add_menu(Viewer& viewer, std::string_view imgui_version, std::function<void(Stage&)> windows,
              std::function<void(float)> set_up);
}  // namespace detail

/// The presenter that draws with OpenGL. Create and destroy it on the main thread. Unless a function says otherwise,
/// call it on the main thread, outside a run. Callbacks run on the drawing thread, in the order in which they were
/// added.
class Viewer : public Presenter {
 public:
  /// Throws if there is no display, if OpenGL is older than 4.1, or if the size is empty or past the driver's limit.
  explicit Viewer(const ViewerOptions& options = {});
  ~Viewer() override;

  /// Whether there is a display. Without one, only an offscreen viewer can be made.
  static bool can_open_window();

  /// The driver's `GL_RENDERER` string. Any thread may call this.
  const std::string& gl_renderer() const;

  /// Registers a model and returns its id, or throws if the model is malformed or too large. The calling thread does
  /// the heavy work. Each frame then uploads a part of the model, which is drawn once all of it is uploaded. Any thread
  /// may call this, at any time.
  Mesh add_model(Model model);

  /// Registers an image as a sprite atlas and returns its id, or throws if the image is malformed or too large. Ids
  /// count from 1 in the order of the calls. An atlas that is added during a run is uploaded over several frames. Any
  /// thread may call this, at any time.
  Atlas add_atlas(Image image, const AtlasOptions& options = {});

  /// Like `add_model` and `add_atlas`, but with an id that the app chooses, so that a simulation can refer to the asset
  /// without a viewer. An asset that already has the id stays visible until the new one is uploaded. `add_model` and
  /// `add_atlas` continue from the highest id that has been used.
  void set_model(Mesh mesh, Model model);
  void set_atlas(Atlas atlas, Image image, const AtlasOptions& options = {});

  /// Frees a model or an atlas in the next frame. Objects that refer to it are then not drawn. Any thread may call
  /// these, at any time.
  void remove_model(Mesh mesh);
  void remove_atlas(Atlas atlas);

  /// Sets the bindings that `Stage::actions` follows, replacing any earlier ones.
  void add_actions(const Bindings& bindings);

  /// Returns the stage, so that views and lights can be set up before a run.
  Stage& stage();

  /// Calls `callback` at the start of each frame, even one that will draw nothing. This is the place to move a camera
  /// and draw a HUD.
  void on_frame(std::function<void(Stage&)> callback);

  /// Calls `callback` for each click, with the same `PickEvent` that is sent to the simulation.
  void on_pick(std::function<void(Stage&, const PickEvent&)> callback);

  /// Calls `callback` for each click on a view, with the ray and the position that was hit.
  void on_click(std::function<void(Stage&, const Click&)> callback);

  /// Calls `callback` for each of the simulation's notices, in the first frame that shows its tick.
  void on_notice(std::function<void(Stage&, Message)> callback);

  /// Like `on_notice`, but also passes each notice's tick and time. The callback is called again if a rollback
  /// withdraws the notice.
  void on_notice_event(std::function<void(Stage&, const NoticeEvent&)> callback);

  /// Calls `callback` for each view after its objects are drawn, so that the app can make its own OpenGL calls. The
  /// framebuffer, viewport and scissor are set, the depth test is on in 3D, and colours are linear. The callback must
  /// restore any state that the viewer does not set. It runs for each region that is redrawn, so call
  /// `Stage::invalidate` when what it draws is about to change.
  void on_draw(std::function<void(Stage&, const DrawContext&)> callback);

  /// Adds a section to the overlay. `fill` lays it out a few times a second while it is shown, and whenever the user
  /// interacts with it.
  void add_panel(std::string title, std::function<void(Stage&, Panel&)> fill);

  /// Adds a line to the list of keys that F1 shows.
  void add_key_help(std::string key, std::string effect);

  /// Draws `frame` as the next frame of a run would be drawn, and returns its pixels.
  Image capture(const Frame& frame);

  /// Returns the object at `pixel`, counted from the top left, in the last frame drawn, or `Entity{}` if there is none.
  Entity pick(glm::ivec2 pixel);

  /// Returns the mean fraction of the picture that the frames of the last run redrew, from 0 to 1.
  double redrawn_fraction() const;

  // The loop calls these.
  void begin_run(Loop& loop) override;
  void end_run() noexcept override;
  bool has_events() const override;
  void poll(Duration timeout) override;
  void wake() override;
  void attach() override;
  void detach() noexcept override;
  void receive(Message notice) override;
  void receive_notice_event(const NoticeEvent& event) override;
  bool draw(const Frame& frame) override;
  void show() override;
  double refresh_rate() const override;
  bool vsync() const override;

 private:
  friend void detail::add_menu(Viewer&, std::string_view, std::function<void(Stage&)>, std::function<void(float)>);

  std::unique_ptr<detail::Display> display_;
};

}  // namespace tw
