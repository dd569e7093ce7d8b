#include "viewer/display.hpp"

#include <fmt/format.h>

#include <limits>

#include <tickwork/runtime/detail/scoped_value.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/profiler.hpp>

#include "draw/rehearsal.hpp"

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
      renderer(gl, options.samples),
      painter(gl, renderer, options.redraw),
      overlay(gl, options.overlay) {
  const int limit = Renderer::max_size(gl);
  if (std::max(options.size.x, options.size.y) > limit) {
    throw Error(fmt::format("a size of {}x{} is past this driver's limit; keep each side to {} or less", options.size.x,
                            options.size.y, limit));
  }
  renderer.canvas().begin(options.size, true);  // So that a lack of memory is reported before the run.
}

Display::Display(const ViewerOptions& options, std::unique_ptr<Surface> surface)
    : surface_(std::move(surface)), title_(options.title), vsync_(options.vsync) {
  state_.shape = {options.size, options.size, 1};
  stage_.main_view() = {.eye = options.camera, .background = options.background, .steerable = options.steerable};
  const CurrentContext current(*surface_);
  graphics_ = std::make_unique<Graphics>(options, surface_->loader());
  gl_renderer_ = graphics_->gl.text(GL_RENDERER);
  max_size_ = Renderer::max_size(graphics_->gl);
}

Display::~Display() {
  const CurrentContext current(*surface_);
  graphics_.reset();
}

void Display::require_idle(std::string_view what) const {
  if (state_.loop) throw Error(fmt::format("a viewer cannot {} during a run; wait until it has ended", what));
}

Image Display::capture(const Frame& frame) {
  require_idle("capture a frame");
  const CurrentContext current(*surface_);
  update(frame);
  render(Purpose::capture);
  return graphics_->renderer.canvas().read();
}

Entity Display::pick(glm::ivec2 pixel) {
  require_idle("pick by hand");
  const CurrentContext current(*surface_);
  Renderer& renderer = graphics_->renderer;
  renderer.begin_frame(0);
  if (!Picker::begin_pick(renderer, 0, picker_.latest(), pixel)) return {};
  graphics_->gl.finish();
  return renderer.picked(0);
}

void Display::begin_run(Loop& loop) {
  state_.loop = &loop;
  title_meter_ = {};
  overlay().begin_run();
  redrawn_ = {};
  surface_->reveal();
  const CurrentContext current(*surface_);
  graphics_->renderer.atlases().upload(no_upload_limit);
  if (!surface_->is_window()) return;
  const bool flat = std::holds_alternative<Camera2D>(stage_.main_view().eye);
  (flat ? rehearse_2d : rehearse_3d)(graphics_->renderer, state_.shape.pixels);
  graphics_->painter.invalidate();
  graphics_->gl.finish();
}

void Display::poll(Duration patience) {
  router_.poll(*state_.loop, patience);
  if (!title_meter_.update(state_.loop->status())) return;
  const Rates& rates = title_meter_.rates();
  fmt::memory_buffer title;
  fmt::format_to(std::back_inserter(title), "{} - {:.0f} ticks/s, {:.0f} frames/s", title_, rates.ticks, rates.frames);
  title.push_back('\0');
  surface_->set_title(title.data());
}

void Display::attach() {
  surface_->make_current();
  surface_->set_vsync(vsync_);
}

bool Display::draw(const Frame& frame) {
  update(frame);
  const unsigned exposures = surface_->exposures();
  const bool minimised = surface_->shape().empty();
  // A driver may learn a window's new size only as it swaps, and so lose most of the first frame after an exposure.
  const bool exposed = std::exchange(exposures_, exposures) != exposures;
  if (std::exchange(just_exposed_, exposed) || exposed || minimised) graphics_->painter.invalidate();
  if (minimised) {
    state_.lines.clear();
    state_.invalid.clear();
    return false;
  }
  if (std::optional<std::string> outcome = screenshots_.take_outcome()) overlay().announce(std::move(*outcome));
  const bool screenshot = stage_.pressed(Key::f12) && !screenshots_.busy();
  const bool changed = render(screenshot ? Purpose::screenshot : Purpose::screen);
  if (screenshot) screenshots_.save(graphics_->renderer.canvas().read());
  redrawn_ = {redrawn_.sum + graphics_->painter.fraction(), redrawn_.frames + 1};
  if (!changed) router_.set_shown(picker_.latest().serial);  // What is on the screen shows this frame too.
  return changed;
}

void Display::show() {
  if (surface_->is_window()) graphics_->renderer.canvas().present();
  surface_->swap();
  router_.set_shown(picker_.latest().serial);
}

void Display::receive_through(Presenter& front, const NoticeEvent& event) {
  if (event.withdrawn) {
    keep_notice(event.message, {event.tick, true});
    return;
  }
  const ScopedValue tick(incoming_tick_, event.tick);
  front.receive(event.message);
}

// The half of a frame that needs no pixels, and so goes on while the window is minimised.
void Display::update(const Frame& frame) {
  state_.frame_step = frame.target - state_.frame.target;
  state_.frame = frame;
  if (const SurfaceShape shape = surface_->shape(); !shape.empty()) state_.shape = shape;
  state_.shape.pixels = glm::min(state_.shape.pixels, max_size_);

  state_.mouse_motion = {0, 0};
  state_.presses = {};
  events_.clear();
  router_.take(events_);
  for (std::size_t i = 0; i < events_.size(); ++i) hear(events_[i]);

  for (std::size_t i = 0; i < notices_.size(); ++i) {
    const auto& [tick, withdrawn] = notice_facts_[i];
    const NoticeEvent event{notices_[i], tick.value_or(frame.snapshot->tick()), withdrawn};
    for (const auto& callback : callbacks_.notice) callback(stage_, event);
  }
  notices_.clear();
  notice_facts_.clear();
  for (const auto& callback : callbacks_.frame) callback(stage_);
}

void Display::hear(Message event) {
  if (const auto move = event.as<MouseEvent>()) state_.mouse_motion += move->motion;
  if (const auto change = event.as<ButtonEvent>()) {
    state_.held[change->button.code] = change->down;
    if (change->down) ++state_.presses[change->button.code];
    if (change->down && change->button == Key::f3) state_.outline_damage = !state_.outline_damage;
  }
  steering_.hear(event, state_, picker_.latest().shots);
  picker_.hear(event, state_.shape.scale);
  overlay().hear(event);
}

// Returns whether the picture has changed.
bool Display::render(Purpose purpose) {
  const bool capturing = purpose == Purpose::capture;
  Renderer& renderer = graphics_->renderer;
  Painter& painter = graphics_->painter;
  renderer.begin_frame(capturing ? no_upload_limit : upload_budget_per_frame);
  const bool picking = picker_.begin_picks(renderer);
  update_overlay(capturing);

  const Scene& scene = renderer.show(state_.frame);
  std::vector<Shot>& shots = picker_.remember(state_.frame).shots;
  aim_views(state_, scene, shots);
  std::swap(lines_, state_.lines);
  state_.lines.clear();
  const Picture picture{
      .size = state_.shape.pixels,
      .frame = state_.frame,
      .scene = scene,
      .shots = shots,
      .extras = {state_.lighting, lines_, ring_around_mark(state_, scene, renderer.atlases().grids())},
      .readable = purpose != Purpose::screen,
      .outlined = state_.outline_damage};
  const bool changed = painter.plan(picture, state_.invalid);
  state_.invalid.clear();
  if (changed) {
    TICKWORK_ZONE("draw");
    graphics_->timer.draw_and_finish("draw on the GPU", [&] {
      objects_drawn_ = painter.paint(picture, [this](const Shot& shot) { draw_custom(shot); });
      overlay().composite(painter.damage());
      painter.finish();
    });
  } else if (picking) {
    graphics_->gl.finish();
  }

  picker_.finish_picks(renderer, [&](const PickEvent& pick) {
    stage_.post(pick);
    for (const auto& callback : callbacks_.pick) callback(stage_, pick);
  });
  return changed;
}

void Display::update_overlay(bool afresh) {
  TICKWORK_ZONE("overlay");
  const bool vsync_before = vsync_;
  overlay().update(stage_, state_.loop, state_.shape,
                   {state_.frame, objects_drawn_, redrawn_, vsync_, state_.outline_damage}, afresh);
  router_.set_overlay(overlay().covered());
  if (vsync_ != vsync_before) surface_->set_vsync(vsync_);
}

void Display::draw_custom(const Shot& shot) {
  if (callbacks_.draw.empty()) return;
  const glm::mat4 projection = shot.flat ? shot.flat->projection() : shot.optics.projection();
  const DrawContext context{shot.id, shot.optics.to_eye, projection, surface_->loader()};
  for (const auto& callback : callbacks_.draw) callback(stage_, context);
}

}  // namespace tw::detail
