#include "viewer/display.hpp"

#include <fmt/format.h>

#include <limits>
#include <mutex>

#include <tickwork/runtime/detail/scoped_value.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

#include "frame/warm_up.hpp"

namespace tw::detail {
namespace {

/// How many bytes of new models, and of new atlases, a frame of a run uploads.
constexpr std::size_t upload_budget_per_frame = std::size_t{2} << 20;
constexpr std::size_t no_upload_limit = std::numeric_limits<std::size_t>::max();

/// Makes a surface's context current for as long as it lives.
class CurrentContext {
 public:
  explicit CurrentContext(Surface& surface) : surface_(surface) { surface.make_current(); }
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;
  ~CurrentContext() { surface_.release_current(); }

 private:
  Surface& surface_;
};

}  // namespace

Display::Graphics::Graphics(const ViewerOptions& options, Surface::Loader loader)
    : gl(loader, options.baseline_gl, options.on_gl_message),
      renderer(gl, options),
      compositor(gl, renderer, options.redraw),
      overlay(gl, options) {
  const int limit = Renderer::max_size(gl);
  if (std::max(options.size.x, options.size.y) > limit) {
    throw Error(fmt::format("a size of {}x{} is past this driver's limit; keep each side to {} or less", options.size.x,
                            options.size.y, limit));
  }
  renderer.target().begin(options.size, true);  // So that a lack of memory is reported before the run.
}

Display::Display(const ViewerOptions& options, std::unique_ptr<Surface> surface)
    : surface_(std::move(surface)), shortcuts_(options.shortcuts), title_bar_(options), vsync_(options.vsync) {
  state_.requests.title = options.title;
  state_.overlay_shown = options.overlay;
  state_.pick = [this](glm::ivec2 pixel) { return pick_now(pixel); };
  state_.shape = {options.size, options.size, 1};
  stage_.main_view() = {.eye = options.camera, .background = options.background, .steerable = options.steerable};
  const CurrentContext current(*surface_);
  graphics_ = std::make_unique<Graphics>(options, surface_->loader());
  gl_renderer_ = graphics_->gl.text(GL_RENDERER);
  max_size_ = Renderer::max_size(graphics_->gl);
}

Display::~Display() {
  std::optional<CurrentContext> current;
  if (!surface_->is_lost()) current.emplace(*surface_);  // With no context, OpenGL's functions do nothing.
  graphics_.reset();
}

void Display::require_idle(std::string_view what) const {
  if (state_.loop) throw Error(fmt::format("a viewer cannot {} during a run; wait until it has ended", what));
}

Image Display::capture(const Frame& frame) {
  require_idle("capture a frame");
  const CurrentContext current(*surface_);
  const ScopedValue step(step_, Step::callbacks);
  update(frame);
  render(Purpose::capture);
  return graphics_->renderer.target().read();
}

Entity Display::pick(glm::ivec2 pixel) {
  require_idle("pick by hand");
  return pick_now(pixel).value_or(Hit{}).entity;
}

std::optional<Hit> Display::pick_now(glm::ivec2 pixel) {
  if (step_ == Step::painting) throw Error("a stage cannot pick while a view is being drawn; do it from on_frame");
  std::optional<CurrentContext> current;
  if (step_ == Step::none) current.emplace(*surface_);
  return Picker::pick(graphics_->renderer, picker_.latest(), pixel);
}

void Display::begin_run(Loop& loop) {
  state_.loop = &loop;
  title_bar_.begin_run();
  overlay().begin_run();
  redrawn_ = {};
  surface_->reveal();
  const CurrentContext current(*surface_);
  graphics_->renderer.atlases().upload(no_upload_limit);
  if (!surface_->is_window()) return;
  const bool is_2d = std::holds_alternative<Camera2D>(stage_.main_view().eye);
  (is_2d ? warm_up_2d_shaders : warm_up_3d_shaders)(graphics_->renderer, state_.shape.pixels);
  graphics_->compositor.invalidate();
  graphics_->gl.Finish();
}

void Display::end_run() noexcept {
  state_.loop = nullptr;
  overlay().end_run();
}

void Display::poll(Duration timeout) {
  router_.poll(*state_.loop, timeout);
  title_bar_.update(*surface_, state_.requests, state_.loop->status());
}

void Display::attach() {
  surface_->make_current();
  surface_->set_vsync(vsync_);
}

bool Display::draw(const Frame& frame) {
  const std::scoped_lock drawing(*surface_);
  const ScopedValue step(step_, Step::callbacks);
  update(frame);
  const unsigned exposures = surface_->exposures();
  const bool minimised = surface_->shape().empty();
  // A driver may learn a window's new size only as it swaps, and so lose most of the first frame after an exposure.
  const bool exposed = std::exchange(exposures_, exposures) != exposures;
  if (std::exchange(just_exposed_, exposed) || exposed || minimised) graphics_->compositor.invalidate();
  if (minimised) {
    discard_drawing();
    return false;
  }
  if (std::optional<std::string> outcome = screenshots_.take_outcome()) overlay().post_toast(std::move(*outcome));
  const bool screenshot = !screenshots_.busy() && std::exchange(state_.screenshot_wanted, false);
  const bool changed = render(screenshot ? Purpose::screenshot : Purpose::screen);
  if (screenshot) screenshots_.save(graphics_->renderer.target().read());
  redrawn_ = {redrawn_.sum + graphics_->compositor.fraction(), redrawn_.frames + 1};
  if (!changed) router_.set_shown(picker_.latest().serial);  // The picture on the screen is valid for this frame too.
  return changed;
}

void Display::discard_drawing() {
  state_.lines.clear();
  state_.canvas_commands.clear();
  state_.invalid.clear();
}

void Display::show() {
  if (surface_->is_lost()) return;
  const std::scoped_lock drawing(*surface_);
  if (surface_->is_window()) graphics_->renderer.target().present();
  surface_->swap();
  router_.set_shown(picker_.latest().serial);
}

void Display::receive_through(Presenter& front, const NoticeEvent& event) {
  if (event.withdrawn) {
    keep_notice(event.message, {Moment{event.tick, event.time}, true});
    return;
  }
  const ScopedValue moment(incoming_moment_, Moment{event.tick, event.time});
  front.receive(event.message);
}

// The half of a frame that draws nothing, and so runs even while the window is minimised.
void Display::update(const Frame& frame) {
  state_.frame_step = frame.target - state_.frame.target;
  state_.frame = frame;
  if (const SurfaceShape shape = surface_->shape(); !shape.empty()) state_.shape = shape;
  state_.shape.pixels = glm::min(state_.shape.pixels, max_size_);

  events_.clear();
  router_.take(events_);
  state_.input.advance(events_);
  for (std::size_t i = 0; i < events_.size(); ++i) handle_event(events_[i]);
  state_.input.over_gui =
      overlay().gui().claim().covers(state_.input.cursor) || menus().gui().claim().covers(state_.input.cursor);

  for (std::size_t i = 0; i < notices_.size(); ++i) {
    const auto& [known, withdrawn] = notice_infos_[i];
    const Moment moment =
        known.value_or(frame.snapshot ? Moment{frame.snapshot->tick(), frame.snapshot->time()} : Moment{});
    const NoticeEvent event{notices_[i], moment.tick, withdrawn, moment.time};
    for (const auto& callback : callbacks_.notice) callback(stage_, event);
  }
  notices_.clear();
  notice_infos_.clear();
  for (const auto& callback : callbacks_.frame) callback(stage_);
}

void Display::handle_event(Message event) {
  if (const auto change = event.as<ButtonEvent>(); change && change->down) act_on_shortcut(change->button);
  const std::optional<GuiButton> taken = event.as<GuiButton>();
  const Message on_scene = taken && taken->target == InputTarget::inspector ? Message::of(taken->event) : event;
  camera_controller_.handle_event(on_scene, state_, picker_.latest().views);
  picker_.handle_event(on_scene, state_.shape.scale);
  menus().handle_event(event);
  overlay().handle_event(event);
}

void Display::act_on_shortcut(Button button) {
  if (button == shortcuts_.help) overlay().toggle_keys();
  if (button == shortcuts_.overlay) state_.overlay_shown = !state_.overlay_shown;
  if (button == shortcuts_.outline_damage) state_.outline_damage = !state_.outline_damage;
  if (button == shortcuts_.screenshot) state_.screenshot_wanted = true;
}

// Returns whether the picture has changed.
bool Display::render(Purpose purpose) {
  const bool capturing = purpose == Purpose::capture;
  Renderer& renderer = graphics_->renderer;
  picker_.pick_new_clicks(renderer);
  update_guis(capturing);
  renderer.begin_frame(capturing ? no_upload_limit : upload_budget_per_frame);

  const Scene& scene = renderer.renderer_3d().load_scene(state_.frame);
  const std::span<const AtlasGrid> atlases = renderer.atlases().grids();
  std::vector<RenderView>& views = picker_.record_frame(state_.frame).views;
  update_views(state_, scene, views);
  std::swap(lines_, state_.lines);
  const CanvasFrame canvas_frame{state_.frame, state_.locator, views, state_.shape.pixels, state_.shape.scale, atlases};
  const FrameContents contents{.size = state_.shape.pixels,
                               .frame = state_.frame,
                               .scene = scene,
                               .views = views,
                               .extras = {state_.lighting, lines_, selection_ring(state_, scene, atlases)},
                               .canvases = graphics_->tessellator.tessellate(state_.canvas_commands, canvas_frame),
                               .readable = purpose != Purpose::screen,
                               .outlined = state_.outline_damage};
  const bool changed = graphics_->compositor.plan(contents, state_.invalid);
  discard_drawing();
  if (changed) paint(contents);
  renderer.slots().submit();
  graphics_->timer.end_frame();
  report_clicks();
  return changed;
}

void Display::update_guis(bool force_layout) {
  TICKWORK_ZONE("overlay");
  const bool vsync_before = vsync_;
  menus().update(stage_, state_.shape);
  overlay().update(stage_, state_.loop, state_.shape,
                   {state_.frame, objects_drawn_, redrawn_, vsync_, state_.outline_damage}, force_layout);
  router_.set_claims(overlay().gui().claim(), overlay().inspector_claim(), menus().gui().claim(),
                     menus().clicks_seen());
  state_.inspected = overlay().inspected();
  if (vsync_ != vsync_before) surface_->set_vsync(vsync_);
}

void Display::paint(const FrameContents& contents) {
  TICKWORK_ZONE("draw");
  const ScopedValue step(step_, Step::painting);
  Compositor& compositor = graphics_->compositor;
  graphics_->renderer.slots().acquire();
  graphics_->timer.start();
  objects_drawn_ = compositor.paint(contents, [this](const RenderView& view) { draw_custom(view); });
  menus().gui().composite(compositor.damage());
  overlay().gui().composite(compositor.damage());
  compositor.finish();
  graphics_->timer.stop();
}

void Display::report_clicks() {
  picker_.take_clicks([&](const ScenePress& press, const std::optional<Hit>& hit) {
    const PickEvent pick{hit.value_or(Hit{}).entity, press.button};
    if (press.target == InputTarget::inspector) {
      overlay().inspect(pick.entity);
      return;
    }
    if (press.target == InputTarget::game) stage_.post(pick);
    for (const auto& callback : callbacks_.pick) callback(stage_, pick);
    if (!hit) return;
    for (const auto& callback : callbacks_.click) callback(stage_, {press.button, *hit});
  });
}

void Display::draw_custom(const RenderView& view) {
  if (callbacks_.draw.empty()) return;
  const glm::mat4 to_clip = view.projection_2d ? view.projection_2d->matrix() : view.projection.matrix();
  const DrawContext context{view.id, view.projection.to_eye, to_clip, surface_->loader()};
  graphics_->timer.stop();
  for (const auto& callback : callbacks_.draw) callback(stage_, context);
  graphics_->timer.start();
}

}  // namespace tw::detail
