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

/// How much a frame draws. The pictures are the same, pixel for pixel.
enum class Redraw {
  damage,  ///< In 2D, the regions that changed. In 3D, everything. In both, nothing if nothing changed.
  full,    ///< Every layer of every frame, with no cache.
};

/// The viewer's own keys. Give one another button, or `std::nullopt` to switch it off. The app hears them either way.
struct Shortcuts {
  std::optional<Button> quit = Key::escape;
  std::optional<Button> free_cursor = Key::escape;  ///< A press that frees the cursor does not quit as well.
  std::optional<Button> help = Key::f1;
  std::optional<Button> overlay = Key::f2;
  std::optional<Button> outline_damage = Key::f3;
  std::optional<Button> fullscreen = Key::f11;
  std::optional<Button> screenshot = Key::f12;
  bool close_button = true;  ///< Whether it ends the run. Otherwise it only sets `Stage::close_requested`.

  /// No keys. The close button still works.
  static constexpr Shortcuts none() { return {{}, {}, {}, {}, {}, {}, {}}; }
};

/// What a run throws if its window is destroyed from outside, or the display server ends. The simulation is whole, and
/// can be saved. The viewer can only be destroyed.
class WindowLost : public Error {
 public:
  using Error::Error;
};

struct ViewerOptions {
  std::string title = "Tickwork";
  glm::ivec2 size{1024, 768};  ///< In points for a window, and in pixels offscreen.
  bool offscreen = false;      ///< Draw with no window. On Linux that is through EGL, and needs no display.
  bool vsync = true;
  Color background = View{}.background;  ///< Of the main view.
  Eye camera{};                          ///< Likewise.
  bool steerable = true;                 ///< Likewise.
  int samples = 1;                       ///< For MSAA. Fewer are used if the driver has fewer.
  bool overlay = false;                  ///< Whether the overlay starts shown. F2 shows and hides it.
  Redraw redraw = Redraw::damage;
  bool baseline_gl = false;  ///< Use nothing newer than OpenGL 4.1, as on macOS.
  /// If set, takes the errors and warnings of OpenGL's debug output, on the thread that caused them. It must not throw.
  std::function<void(std::string_view)> on_gl_message{};
  Shortcuts shortcuts{};
  bool rates_in_title = true;  ///< Whether the tick and frame rates follow the title.
  /// Offscreen on Linux, which of EGL's devices draws, counted from 0. Unset: the first GPU that can, or else software.
  std::optional<int> device{};
  /// With 2, a frame is prepared while the GPU draws the one before. With 1, `draw` returns once the GPU has finished,
  /// which lowers both the delay and the frame rate.
  int frames_in_flight = 2;
  int threads = 0;  ///< How many may cull and upload a large scene, the drawing thread among them. 0 for all the cores.
  bool inspector = true;  ///< Whether the overlay offers the inspector. See docs/debugging.md.
};

class Viewer;

namespace detail {
class Display;

/// For imgui.hpp.
void add_menu(Viewer& viewer, std::string_view imgui_version, std::function<void(Stage&)> windows,
              std::function<void(float)> set_up);
}  // namespace detail

/// The presenter that draws with OpenGL. Make and destroy it on the main thread. Unless a function says otherwise, it
/// is for the main thread, outside a run. Callbacks are called on the drawing thread, in the order that they were
/// added.
class Viewer : public Presenter {
 public:
  /// Throws if there is no display, if OpenGL is older than 4.1, or if the size is empty or past the driver's limit.
  explicit Viewer(const ViewerOptions& options = {});
  ~Viewer() override;

  /// Whether there is a display. Without one, only an offscreen viewer can be made.
  static bool can_open_window();

  /// What the driver calls itself. Any thread.
  const std::string& gl_renderer() const;

  /// Takes a model and returns its name, or throws if it is malformed or too large. The calling thread does the heavy
  /// work; frames upload a little each, and draw the model once it is whole. Any thread, at any time.
  Mesh add_model(Model model);

  /// Takes a picture for sprites and returns its name, or throws if it is malformed or too large. Ids count from 1 in
  /// the order of the calls. One that is added during a run is uploaded over some frames. Any thread, at any time.
  Atlas add_atlas(Image image, const AtlasOptions& options = {});

  /// The same under an id that the app has chosen, so that a simulation can name it with no viewer. What had the id is
  /// shown until the new one is whole. The two functions above count on from the highest id that has been used.
  void set_model(Mesh mesh, Model model);
  void set_atlas(Atlas atlas, Image image, const AtlasOptions& options = {});

  /// Frees one in the next frame. Objects that name it are then not drawn. Any thread, at any time.
  void remove_model(Mesh mesh);
  void remove_atlas(Atlas atlas);

  /// Has `Stage::actions` follow these bindings, in place of any others.
  void add_actions(const Bindings& bindings);

  /// The views and lights, to set up before a run.
  Stage& stage();

  /// Calls `callback` as each frame begins, even if it will draw nothing: the place to move a camera and draw a HUD.
  void on_frame(std::function<void(Stage&)> callback);

  /// Calls `callback` for each click, with what the simulation is sent too.
  void on_pick(std::function<void(Stage&, const PickEvent&)> callback);

  /// The same with the ray and the place that was hit, for each click on a view.
  void on_click(std::function<void(Stage&, const Click&)> callback);

  /// Calls `callback` for each of the simulation's notices, in the first frame that shows its tick.
  void on_notice(std::function<void(Stage&, Message)> callback);

  /// The same with each notice's tick and time. It is called again if a rollback withdraws the notice.
  void on_notice_event(std::function<void(Stage&, const NoticeEvent&)> callback);

  /// Calls `callback` for each view, once its objects are drawn, to issue OpenGL calls. The framebuffer, viewport and
  /// scissor are set, in 3D the depth test is on, and colours are linear. Restore any state that the viewer does not
  /// set. It is called for each region that is redrawn, so call `Stage::invalidate` when what it draws is to change.
  void on_draw(std::function<void(Stage&, const DrawContext&)> callback);

  /// Adds a part to the overlay. `fill` lays it out: a few times a second while it is shown, and as the user works it.
  void add_panel(std::string title, std::function<void(Stage&, Panel&)> fill);

  /// Adds a line to the list of keys that F1 shows.
  void add_key_help(std::string key, std::string effect);

  /// Draws `frame` as the next frame of a run would be drawn, and returns its pixels.
  Image capture(const Frame& frame);

  /// The object at `pixel`, counted from the top left, in the last frame drawn. `Entity{}` if there is none.
  Entity pick(glm::ivec2 pixel);

  /// How much of the picture the frames of the last run drew, on average, from 0 to 1.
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
