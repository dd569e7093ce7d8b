#pragma once

#include <optional>

#include "2d/canvas/canvas_tessellator.hpp"
#include "frame/compositor.hpp"
#include "overlay/menus.hpp"
#include "overlay/overlay.hpp"
#include "shared/gl/gpu_timer.hpp"
#include "viewer/camera_controller.hpp"
#include "viewer/event_router.hpp"
#include "viewer/picker.hpp"
#include "viewer/screenshots.hpp"
#include "viewer/title_bar.hpp"

namespace tw::detail {

/// The callbacks that an app has registered.
struct Callbacks {
  std::vector<std::function<void(Stage&)>> frame;
  std::vector<std::function<void(Stage&, const PickEvent&)>> pick;
  std::vector<std::function<void(Stage&, const Click&)>> click;
  std::vector<std::function<void(Stage&, const NoticeEvent&)>> notice;
  std::vector<std::function<void(Stage&, const DrawContext&)>> draw;
};

/// Implements `Viewer` on any surface, and runs the steps of a frame in order. `Viewer` documents the functions and
/// their threads.
class Display final : public Presenter {
 public:
  Display(const ViewerOptions& options, std::unique_ptr<Surface> surface);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display() override;

  const std::string& gl_renderer() const { return gl_renderer_; }
  MeshLibrary& meshes() { return graphics_->renderer.renderer_3d().meshes(); }
  AtlasLibrary& atlases() { return graphics_->renderer.atlases(); }
  void add_actions(const Bindings& bindings) { state_.input.mapper.emplace(bindings); }
  Stage& stage() { return stage_; }
  Callbacks& callbacks() { return callbacks_; }
  Overlay& overlay() { return graphics_->overlay; }
  Menus& menus() { return graphics_->menus; }
  Image capture(const Frame& frame);
  Entity pick(glm::ivec2 pixel);

  /// How much of the picture the frames of this run have redrawn.
  Redrawn redrawn() const { return redrawn_; }

  /// Counters for tests and benchmarks. `objects_drawn` covers all views of the last frame that drew any pixels, and
  /// `glyph_pages` is the present size of the glyph atlas. The others are totals over all frames: 2D draw calls, bytes
  /// of columns uploaded, and children whose world pose was computed.
  std::size_t objects_drawn() const { return objects_drawn_; }
  std::size_t draw_calls_2d() const { return graphics_->renderer.figures().draw_calls(); }
  std::size_t glyph_pages() const { return graphics_->renderer.glyphs().page_count(); }
  std::size_t uploaded_bytes() const { return graphics_->renderer.renderer_3d().uploaded_bytes(); }
  std::size_t children_placed() const { return graphics_->renderer.renderer_3d().children_placed(); }

  void begin_run(Loop& loop) override;
  void end_run() noexcept override;
  bool has_events() const override { return surface_->is_window(); }
  void poll(Duration timeout) override;
  void wake() override { surface_->wake(); }
  void attach() override;
  void detach() noexcept override { surface_->release_current(); }
  void receive(Message notice) override { keep_notice(notice, {incoming_moment_, false}); }
  void receive_notice_event(const NoticeEvent& event) override { receive_through(*this, event); }
  bool draw(const Frame& frame) override;
  void show() override;
  double refresh_rate() const override { return surface_->refresh_rate(); }
  bool vsync() const override { return vsync_ && surface_->can_sync(); }

  /// Passes a notice through `front.receive`, which an app may have overridden. A withdrawal is stored directly.
  void receive_through(Presenter& front, const NoticeEvent& event);

 private:
  struct NoticeInfo {
    std::optional<Moment> moment;  // Unknown if an app called `receive` itself.
    bool withdrawn;
  };

  void keep_notice(Message notice, NoticeInfo info) {
    notices_.push_back(notice);
    notice_infos_.push_back(info);
  }

  /// All that has to be made and destroyed with the context current.
  struct Graphics {
    Graphics(const ViewerOptions& options, Surface::Loader loader);

    Gl gl;
    Renderer renderer;
    Compositor compositor;
    CanvasTessellator tessellator{renderer.glyphs()};
    Menus menus{gl};
    Overlay overlay;
    GpuTimer timer{gl};
  };

  enum class Purpose {
    screen,      ///< A frame of a run.
    screenshot,  ///< A frame of a run whose pixels are read back.
    capture,     ///< A frame that is read back, and leaves no work for later frames.
  };

  /// What the drawing thread is in the middle of.
  enum class Step { none, callbacks, painting };

  void require_idle(std::string_view what) const;
  void update(const Frame& frame);
  void handle_event(Message event);
  bool render(Purpose purpose);
  void act_on_shortcut(Button button);
  void discard_drawing();
  void update_guis(bool force_layout);
  void paint(const FrameContents& contents);
  void report_clicks();
  std::optional<Hit> pick_now(glm::ivec2 pixel);
  void draw_custom(const RenderView& view);

  std::unique_ptr<Surface> surface_;
  std::unique_ptr<Graphics> graphics_;
  std::string gl_renderer_;
  int max_size_ = 0;
  StageState state_{*surface_};
  Stage stage_{state_};
  Callbacks callbacks_;
  Shortcuts shortcuts_;

  // Used only by the main thread.
  EventRouter router_{*surface_, state_.requests, shortcuts_};
  TitleBar title_bar_;

  // Used only by the drawing thread.
  bool vsync_;
  Step step_ = Step::none;
  MessageList events_;
  std::optional<Moment> incoming_moment_;  // The moment of the notice that is passing through `receive`.
  MessageList notices_;
  std::vector<NoticeInfo> notice_infos_;  // One for each of `notices_`.
  std::vector<LineEnd> lines_;            // This frame's lines. Callbacks add to the stage's, for the next frame.
  CameraController camera_controller_;
  Picker picker_;
  Screenshots screenshots_;
  std::size_t objects_drawn_ = 0;
  Redrawn redrawn_;
  unsigned exposures_ = 0;
  bool just_exposed_ = false;
};

}  // namespace tw::detail
